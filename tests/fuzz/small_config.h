/* Small limits, so that short inputs reach them and the tiny models fill their buffers. */
#define RNNLU_MAX_BYTES 192
#define RNNLU_MAX_WORDS 16
#define RNNLU_MAX_COMMANDS 3
#define RNNLU_MAX_SLOTS 5
#define RNNLU_MAX_STATE 48
#define RNNLU_MAX_LAYER 256
#define RNNLU_MAX_CACHED 2
#define RNNLU_MAX_CONTEXT 24
