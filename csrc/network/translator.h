/* The hierarchical translator: from a tagged sentence to the likeliest commands. */
#ifndef RNNLU_TRANSLATOR_H
#define RNNLU_TRANSLATOR_H

#include "../model/model.h"

enum { RNNLU_CHOICES = 6, RNNLU_IMPOSSIBLE = -1000 * RNNLU_BIT };

typedef struct {
    int32_t score;    /* the sum of the log-probabilities on the way down */
    int32_t total;    /* with those of the other choices that mean the same */
    int32_t in_scope; /* its lead over the requests around the commands; see rnnlu_weigh_scope */
    uint16_t id;      /* a command, or RNNLU_CHILD_NODE plus a node */
    uint16_t node;    /* its parent, */
    uint16_t child;   /* and its place there */
} rnnlu_choice;

typedef struct {
    int count;
    rnnlu_choice items[RNNLU_CHOICES]; /* best first */
    int32_t nothing;                   /* the score of DoNothing, which is not among them */
    int32_t untried;                   /* that of the best category that was not opened */
} rnnlu_choices;

/* The backward states must be ready. */
rnnlu_status rnnlu_translate(rnnlu_stream *stream, int first, int limit, rnnlu_choices *commands);

/* Straight after rnnlu_translate. Without a scope classifier, a choice's lead is that over DoNothing. */
void rnnlu_weigh_scope(rnnlu_stream *stream, rnnlu_choices *commands);

/* A score as a calibrated probability, out of RNNLU_CERTAIN. */
uint16_t rnnlu_confidence(const rnnlu_model *model, int32_t score);

/* The base-2 logarithm of some odds, as a probability out of RNNLU_CERTAIN. */
uint16_t rnnlu_odds_to_confidence(int32_t score);

/* Sets each word's tag to the best path of the pack's slot head, in the numbering of the node's slots. */
rnnlu_status rnnlu_decode_tags(rnnlu_stream *stream, const rnnlu_choice *choice, int first, int limit);

#endif
