import sys

from pyrnnlu.cli import main

sys.exit(main())
