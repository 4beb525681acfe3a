/* Acts: the kinds of thing that a sentence asks, whatever it is about. */
#ifndef RNNLU_ACTS_H
#define RNNLU_ACTS_H

#include "../text/word_features.h"

/* ffi: begin */
enum {
    /* Pairs of opposites. */
    RNNLU_ACT_ON,
    RNNLU_ACT_OFF,
    RNNLU_ACT_ADD,
    RNNLU_ACT_UNDO,
    RNNLU_ACT_MORE,
    RNNLU_ACT_LESS,
    RNNLU_ACT_OPEN,
    RNNLU_ACT_CLOSE,
    RNNLU_ACT_NEXT,
    RNNLU_ACT_BACK,
    /* Questions. */
    RNNLU_ACT_SHOW, /* an order to tell: "show me", "check" */
    RNNLU_ACT_ASK,
    RNNLU_ACT_HOW,
    RNNLU_ACT_WHEN,
    RNNLU_ACT_WHERE,
    RNNLU_ACT_WHY,
    RNNLU_ACT_WHO,
    RNNLU_ACT_KIND,
    RNNLU_ACT_PAST,
    RNNLU_ACT_CHANGE,
    RNNLU_ACT_SET,
    RNNLU_ACT_BY,
    RNNLU_ACT_SEND,
    RNNLU_ACT_BUY,
    RNNLU_ACT_TROUBLE, /* a "not" that negates no request: "I can't hear" */
    RNNLU_ACT_RETRACT,
    /* These also come from a word's roles and marks. */
    RNNLU_ACT_NEGATION,
    RNNLU_ACT_NARRATION,
    RNNLU_ACT_TIMED,
    RNNLU_ACT_NUMBER,
    RNNLU_ACTS
};
/* ffi: end */

static inline uint32_t rnnlu_opposites(uint32_t acts) {
    return ((acts & 0x55555555u) << 1 | (acts >> 1 & 0x55555555u)) & ((1u << RNNLU_ACT_SHOW) - 1);
}

/* Walks over the words that are in no slot. */
typedef struct {
    const rnnlu_phrase *phrases;
    uint32_t phrase_count;
    const rnnlu_word *words;
    const rnnlu_step *steps; /* only their `use` is read */
    int start, finish;       /* the first word that is no filler, and the one after the last */
    int at, end;             /* the words of the phrase that was found last */
} rnnlu_act_scan;

void rnnlu_start_acts(rnnlu_act_scan *scan, int first, int limit);

/* Starts a scan of some of a stream's words, for its model's phrases. */
rnnlu_act_scan rnnlu_scan_of(const rnnlu_stream *stream, int first, int limit);

/* The next phrase that has acts, as a bit for each of them; 0 at the end. A phrase with several may mean any.
 */
uint32_t rnnlu_next_acts(rnnlu_act_scan *scan);

/* The acts of the longest phrase at a word, even inside a slot, that ends by `limit`. Sets scan->end. */
uint32_t rnnlu_acts_at(rnnlu_act_scan *scan, int at, int limit);

#endif
