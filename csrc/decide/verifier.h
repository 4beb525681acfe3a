/* The verifier: how likely it is that a sentence asks for the command that it was read as. */
#ifndef RNNLU_VERIFIER_H
#define RNNLU_VERIFIER_H

#include "../model/evidence.h"
#include "acts.h"
#include "resolve.h"
#include "slots.h"

typedef struct {
    int16_t values[RNNLU_EVIDENCE];
    uint32_t acts;                      /* all that the sentence shows */
    rnnlu_range strangest, foreign_act; /* the words to blame; empty if there are none */
} rnnlu_evidence;

static inline void rnnlu_raise(rnnlu_evidence *evidence, int which, int value) {
    evidence->values[which] = (int16_t)(value > evidence->values[which] ? value : evidence->values[which]);
}

static inline void rnnlu_accrue(rnnlu_evidence *evidence, int which, int value, int most) {
    value += evidence->values[which];
    evidence->values[which] = (int16_t)(value < most * RNNLU_ONE ? value : most * RNNLU_ONE);
}

/* Whether a profile shows an act at all, and how usual it is there: both from 0 to RNNLU_ALWAYS. */
static inline int rnnlu_act_familiar(const rnnlu_profile *profile, int act) {
    return profile->acts[act] & RNNLU_ALWAYS;
}

static inline int rnnlu_act_usual(const rnnlu_profile *profile, int act) {
    return profile->acts[act] >> 4;
}

/* All the acts of some words, outside their slots. */
uint32_t rnnlu_acts_of(const rnnlu_stream *stream, rnnlu_range words);

/* Whether a command's sentences mostly ask. */
bool rnnlu_is_question(const rnnlu_profile *profile);

/* Whether a command usually does the opposite of some acts. */
bool rnnlu_opposes(const rnnlu_profile *profile, uint32_t acts);

/* How much an entry of the lexicon, or -1, tells of what is asked: up to RNNLU_ONE. */
int rnnlu_salience(const rnnlu_model *model, int entry);

/* The word as the command's profile has it, or NULL. */
const rnnlu_profile_word *rnnlu_find_in_profile(const rnnlu_stream *stream, const rnnlu_profile *profile,
                                                int at);

/* Whether what follows, small words aside, is a word that the command's sentences begin with, or else a
 * number. */
bool rnnlu_governs(const rnnlu_stream *stream, const rnnlu_reading *reading, int at, bool or_number);

/* Adds what the sentence's words and the command's have in common, and what they have not: alignment.c. */
void rnnlu_align(rnnlu_stream *stream, const rnnlu_reading *reading, rnnlu_evidence *evidence);

/* Completes the evidence, which has the network's part, and returns the odds of the reading as a score. */
int32_t rnnlu_verify(rnnlu_stream *stream, const rnnlu_reading *reading, rnnlu_evidence *evidence);

/* The few things that no score outweighs: rules.c. Sets the words to blame. `acts` has at least the
 * sentence's. */
rnnlu_reason_code rnnlu_check_rules(const rnnlu_stream *stream, const rnnlu_reading *reading, uint32_t acts,
                                    rnnlu_range *blamed);

#endif
