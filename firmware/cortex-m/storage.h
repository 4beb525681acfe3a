/* Where the model lies. Link internal_flash.c or external_storage.c. */
#ifndef STORAGE_H
#define STORAGE_H

#include "rnnlu.h"

/* Opens the model, and starts a stream on it. */
rnnlu_status storage_open(rnnlu_stream *stream);

#endif
