/* A language's terms: the words and phrases that the core itself understands. */
#ifndef RNNLU_LANGUAGE_H
#define RNNLU_LANGUAGE_H

#include "rnnlu_word.h"

#include <stdbool.h>
#include <stddef.h>

/* ffi: begin */
enum {
    RNNLU_ROLE_NEGATION = 1,     /* not, never, except */
    RNNLU_ROLE_NARRATION = 2,    /* was, said, if: the speaker tells or supposes, and does not ask */
    RNNLU_ROLE_CONJUNCTION = 4,  /* and, then */
    RNNLU_ROLE_DANGLING = 8,     /* the, to: a whole sentence seldom ends here */
    RNNLU_ROLE_FILLER = 16,      /* please, um, could you */
    RNNLU_ROLE_PRONOUN = 32,     /* it, them */
    RNNLU_ROLE_FUNCTION = 64,    /* a small word that names nothing: the, me, of */
    RNNLU_ROLE_NUMBER = 128,     /* digits too */
    RNNLU_ROLE_ORDINAL = 256,
    RNNLU_ROLE_UNIT = 512,       /* of time */
    RNNLU_ROLE_CLOCK = 1024,     /* pm, o'clock, noon, evening */
    RNNLU_ROLE_WEEKDAY = 2048,
    RNNLU_ROLE_MONTH = 4096,
    RNNLU_ROLE_DAY = 8192,       /* today, tomorrow */
    RNNLU_ROLE_VALUE_PART = 16384 /* any other word that can begin a value: minus, half, an */
};

/* The language's section of a model, 4-byte aligned. */
typedef struct {
    const uint8_t *bytes;
    uint32_t size;
} rnnlu_language;

/* Whether the other functions can use these bytes safely. */
bool rnnlu_language_check(const rnnlu_language *language);

/* Sets term, term_words and roles on every word, taking the longest phrase first. */
void rnnlu_find_terms(const rnnlu_language *language, rnnlu_sentence *sentence);
/* ffi: end */

#endif
