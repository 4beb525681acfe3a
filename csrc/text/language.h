/* A language's terms: the words and phrases that the core itself understands. */
#ifndef RNNLU_LANGUAGE_H
#define RNNLU_LANGUAGE_H

#include "rnnlu_word.h"

#include <stdbool.h>
#include <stddef.h>

/* ffi: begin */
enum {
    RNNLU_ROLE_NEGATION = 1,    /* not, never, except */
    RNNLU_ROLE_NARRATION = 2,   /* was, said, if: the speaker tells or supposes, and does not ask */
    RNNLU_ROLE_CONJUNCTION = 4, /* and, then */
    RNNLU_ROLE_DANGLING = 8,    /* the, to: a whole sentence seldom ends here */
    RNNLU_ROLE_FILLER = 16,     /* please, um, could you */
    RNNLU_ROLE_PRONOUN = 32,    /* it, them */
    RNNLU_ROLE_FUNCTION = 64,   /* a small word that names nothing: the, me, of */
    RNNLU_ROLE_NUMBER = 128,    /* digits too */
    RNNLU_ROLE_ORDINAL = 256,
    RNNLU_ROLE_UNIT = 512,   /* of time */
    RNNLU_ROLE_CLOCK = 1024, /* pm, o'clock, noon, evening */
    RNNLU_ROLE_WEEKDAY = 2048,
    RNNLU_ROLE_MONTH = 4096,
    RNNLU_ROLE_DAY = 8192,        /* today, tomorrow */
    RNNLU_ROLE_VALUE_PART = 16384 /* any other word that can begin a value: minus, half, an */
};

/* What a term can mean inside a value, and what rnnlu_sense.value then holds. docs/values.md has examples. */
enum {
    RNNLU_SENSE_DIGITS,        /* a word of digits; no term has this sense */
    RNNLU_SENSE_NUMBER,        /* itself */
    RNNLU_SENSE_ROUND,         /* tens or hundreds that a smaller number may follow */
    RNNLU_SENSE_SCALE,         /* what it multiplies by */
    RNNLU_SENSE_ARTICLE,       /* a count only before a scale or a unit */
    RNNLU_SENSE_ZERO,          /* a nought only among decimals or minutes */
    RNNLU_SENSE_AND,           /* after a scale or a unit */
    RNNLU_SENSE_TENS_AND,      /* between tens and ones */
    RNNLU_SENSE_SIGN,          /* 1 or -1 */
    RNNLU_SENSE_POINT,         /* before decimals */
    RNNLU_SENSE_FRACTION,      /* hundredths; 0 if inexact */
    RNNLU_SENSE_PLUS_FRACTION, /* hundredths, added to what came before */
    RNNLU_SENSE_PERCENT,
    RNNLU_SENSE_ORDINAL,        /* negative counts from the end */
    RNNLU_SENSE_ORDINAL_SUFFIX, /* after digits */
    RNNLU_SENSE_RELATIVE_TO,    /* before the last one; if 1, also before the day to count from */
    RNNLU_SENSE_UNIT,           /* seconds; 0 if its length varies */
    RNNLU_SENSE_UNIT_LETTER,    /* seconds; only after digits */
    RNNLU_SENSE_HOUR,           /* an hour of the day that has a name */
    RNNLU_SENSE_OFFSET,         /* minutes from the hour that follows */
    RNNLU_SENSE_DIRECTION,      /* 1 or -1, between minutes and their hour */
    RNNLU_SENSE_FULL_HOUR,
    RNNLU_SENSE_HALF_DAY,        /* first hour * 256 + last hour */
    RNNLU_SENSE_DAY_PART,        /* the same; it also counts from beside a time */
    RNNLU_SENSE_AT,              /* between a part of the day and a time */
    RNNLU_SENSE_DAY,             /* days from today */
    RNNLU_SENSE_WEEKDAY,         /* 0 is Monday */
    RNNLU_SENSE_MONTH,           /* 1 is January */
    RNNLU_SENSE_DATE_LEAD,       /* adds nothing to the date that follows */
    RNNLU_SENSE_OF,              /* between a day and its month */
    RNNLU_SENSE_IN,              /* before a count of days */
    RNNLU_SENSE_FROM_NOW,        /* 1 or -1, after a count of days */
    RNNLU_SENSE_HESITATION,      /* passed over inside a value */
    RNNLU_SENSE_MODIFIER_BEFORE, /* a bit for each type of value that it puts out of reach, and those below */
    RNNLU_SENSE_MODIFIER_AFTER,  /* the same */
    RNNLU_SENSE_MEASURE,         /* a unit, packed as values.h says */
    RNNLU_SENSE_BELOW,           /* after a number, makes it negative */
    RNNLU_SENSE_OR,              /* between two values that the speaker has not chosen from */
    RNNLU_SENSE_PARTS,           /* how many make a whole: the "fifths" of "three fifths" */
    RNNLU_SENSE_HOUR_MARK,       /* after an hour, and before any minutes: the "Uhr" of "sieben Uhr zehn" */
    RNNLU_SENSE_AFTER_HOUR,      /* minutes from the hour before it; 1 or -1 if their number follows */
    RNNLU_SENSE_COURTESY,        /* a filler that free text does not keep; it is no part of a value */
    RNNLU_SENSES
};

enum {
    RNNLU_MODIFIES_CHANGE = 256, /* the number is a difference: "by five", "five warmer" */
    RNNLU_MODIFIES_RANGE = 512   /* the time opens a range: "from ten to six" */
};

/* A section is this header, then its terms, its senses, and bucket_count + 1 uint16_t that say where each
 * bucket's terms begin. */
typedef struct {
    uint16_t term_count, sense_count;
    uint16_t bucket_count;     /* a power of two */
    uint8_t decimal_mark;      /* besides the point */
    uint8_t group_mark;        /* between thousands; 0 if unknown */
    uint8_t shortest_compound; /* bytes of the shortest number made of several terms in one word; 0 if none */
    uint8_t spoken_times;      /* whether a time can be anything but 18:40 */
    uint8_t unused[2];
} rnnlu_language_header;

enum { RNNLU_TERM_CONTINUES = 32768 }; /* among a term's roles: a longer term begins with these words */
enum { RNNLU_LONGEST_TERM = 16 };      /* words */

typedef struct {
    uint32_t key; /* rnnlu_term_key */
    uint16_t roles;
    uint16_t sense; /* the first of its senses, counted from 1; 0 if none */
} rnnlu_term;

typedef struct {
    int32_t value;
    uint8_t kind;
    uint8_t more; /* the next sense belongs to the same term */
    uint8_t unused[2];
} rnnlu_sense;

/* Mixes the count of words into their joined hash, so that "no on" is not "noon". Its low bits are the
 * bucket. */
uint32_t rnnlu_term_key(uint32_t hash, int words);

/* The language's section of a model, 4-byte aligned. */
typedef struct {
    const uint8_t *bytes;
    uint32_t size;
} rnnlu_language;

/* Whether the other functions can use these bytes safely. */
bool rnnlu_language_check(const rnnlu_language *language);

/* Sets term, term_words and roles on the words from `first`, taking the longest phrase first. */
void rnnlu_find_terms(const rnnlu_language *language, rnnlu_sentence *sentence, int first);
/* ffi: end */

static inline const rnnlu_language_header *rnnlu_language_head(const rnnlu_language *language) {
    return (const rnnlu_language_header *)(const void *)language->bytes;
}

static inline const rnnlu_term *rnnlu_language_terms(const rnnlu_language *language) {
    return (const rnnlu_term *)(const void *)(rnnlu_language_head(language) + 1);
}

static inline const rnnlu_sense *rnnlu_language_senses(const rnnlu_language *language) {
    return (const rnnlu_sense *)(const void *)(rnnlu_language_terms(language) +
                                               rnnlu_language_head(language)->term_count);
}

static inline const rnnlu_sense *rnnlu_sense_of(const rnnlu_language *language, const rnnlu_word *word,
                                                int kind) {
    int first = word->term ? rnnlu_language_terms(language)[word->term - 1].sense : 0;
    if (!first)
        return NULL;
    const rnnlu_sense *sense = rnnlu_language_senses(language) + first - 1;
    while (sense->kind != kind)
        if (!sense++->more)
            return NULL;
    return sense;
}

/* The longest term among the first `count` words, how many it takes, and how many were looked at; NULL if
 * none. */
const rnnlu_term *rnnlu_match_term(const rnnlu_language *language, const rnnlu_word *words, int count,
                                   int *taken, int *seen);

enum { RNNLU_LONGEST_COMPOUND = 255 }; /* bytes */

/* The longest term with a sense that begins these bytes of a compound, and its length; NULL if none. */
const rnnlu_term *rnnlu_match_part(const rnnlu_language *language, const uint8_t *bytes, int length,
                                   int *taken);

#endif
