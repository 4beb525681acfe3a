/* Alignment: each word of a sentence against the words of a command's profile, by their embeddings. */
#include "verifier.h"

enum { UNKNOWN_SALIENCE = 32, NIBBLE_VARIANCE = 35, RUN = 16 };

int rnnlu_salience(const rnnlu_model *model, int entry) {
    if (entry < 0)
        return UNKNOWN_SALIENCE;
    return (RNNLU_SHARED(rnnlu_entry, model, tagger.entries)[entry].flags >> RNNLU_SALIENCE_SHIFT) *
           RNNLU_ONE / RNNLU_ALWAYS;
}

const rnnlu_profile_word *rnnlu_find_in_profile(const rnnlu_stream *stream, const rnnlu_profile *profile,
                                                int at) {
    const rnnlu_profile_word *words = RNNLU_ARRAY(rnnlu_profile_word, stream->model->shared, profile->words);
    const uint32_t entry = (uint32_t)stream->steps[at].entry, *whole = (const uint32_t *)(const void *)words;
    uint32_t i = 0;
    for (; RNNLU_VECTORS && i + RUN <= profile->words.count; i += RUN) { /* one branch for each run */
        uint32_t found = 0;
        for (uint32_t j = 0; j < RUN; j++)
            found |= (whole[i + j] & 0xffff) == entry;
        if (found)
            break;
    }
    for (; i < profile->words.count; i++)
        if ((whole[i] & 0xffff) == entry)
            return words + i;
    return NULL;
}

static int32_t dot(const int16_t *restrict centred, const uint8_t *restrict packed, int half) {
    int32_t sum = 0;
    for (int i = 0; i < (half & -8); i++)
        sum += centred[i] * (int16_t)(packed[i] & 15) + centred[half + i] * (int16_t)(packed[i] >> 4);
    return sum;
}

/* How like the nearest key word a word is, in 64ths. Raises `covered` for each key word to its own likeness.
 */
static int compare(rnnlu_stream *stream, const rnnlu_profile *profile, int entry, uint8_t *covered) {
    const rnnlu_model *model = stream->model;
    const int width = rnnlu_tagger_of(stream)->embedding_width, half = width / 2;
    if (entry < 0 || !width || !RNNLU_SHARED(rnnlu_entry, model, tagger.entries)[entry].weight)
        return 0;
    const uint8_t *embeddings = RNNLU_SHARED(uint8_t, model, tagger.embeddings),
                  *own = embeddings + entry * half;
    int16_t *centred = stream->first;
    int32_t total = 0;
    for (int i = 0; i < (half & -8); i++) {
        centred[i] = (int16_t)(2 * (own[i] & 15) - 15), centred[half + i] = (int16_t)(2 * (own[i] >> 4) - 15);
        total += centred[i] + centred[half + i];
    }
    /* What unrelated words reach by chance counts for nothing; narrow embeddings reach more. */
    const int chance = 8 + 512 / width, scale = (RNNLU_ONE << 16) / (width * NIBBLE_VARIANCE),
              stretch = (RNNLU_ONE << 8) / (RNNLU_ONE - chance);
    int nearest = 0;
    for (int i = 0; i < profile->key_count; i++) {
        const uint8_t *other =
            embeddings + RNNLU_ARRAY(rnnlu_profile_word, model->shared, profile->words)[i].entry * half;
        int cosine = (2 * dot(centred, other, half) - 15 * total) * scale >> 16;
        int likeness = rnnlu_clamp((cosine - chance) * stretch >> 8, 0, RNNLU_ONE);
        covered[i] = (uint8_t)(likeness > covered[i] ? likeness : covered[i]);
        nearest = likeness > nearest ? likeness : nearest;
    }
    return nearest;
}

static int lowest_bit(uint32_t set) {
#if defined(__GNUC__) && RNNLU_VECTORS
    return __builtin_ctz(set);
#else
    int bit = 0;
    while (!(set >> bit & 1))
        bit++;
    return bit;
#endif
}

/* What the sentence lacks of the command's nearest prototype, and of its usual words. */
static void weigh_lacking(const rnnlu_model *model, const rnnlu_profile *profile, uint8_t *covered,
                          rnnlu_evidence *evidence) {
    const rnnlu_profile_word *words = RNNLU_ARRAY(rnnlu_profile_word, model->shared, profile->words);
    uint8_t saliences[RNNLU_KEY_WORDS], *lacks = covered;
    for (int i = 0; i < profile->key_count; i++) {
        saliences[i] = (uint8_t)rnnlu_salience(model, words[i].entry);
        lacks[i] = (uint8_t)(saliences[i] * (RNNLU_ONE - covered[i]) / RNNLU_ONE);
        rnnlu_raise(evidence, RNNLU_EVIDENCE_LACKING_USUAL, lacks[i] * words[i].share / 128);
    }
    int least_share = profile->prototypes.count ? RNNLU_ONE : RNNLU_ONE / 8;
    for (uint32_t i = 0; i < profile->prototypes.count && least_share; i++) {
        uint32_t set = RNNLU_ARRAY(uint32_t, model->shared, profile->prototypes)[i];
        int lacking = 0, whole = RNNLU_ONE / 8;
        for (int key; set && (key = lowest_bit(set)) < profile->key_count; set &= set - 1)
            lacking += lacks[key], whole += saliences[key];
        if (lacking * RNNLU_ONE < least_share * whole)
            least_share = lacking * RNNLU_ONE / whole;
    }
    evidence->values[RNNLU_EVIDENCE_LACKING_SHARE] = (int16_t)least_share;
}

void rnnlu_align(rnnlu_stream *stream, const rnnlu_reading *reading, rnnlu_evidence *evidence) {
    const rnnlu_profile *profile = &reading->signature->profile;
    const rnnlu_profile_word *keys = RNNLU_ARRAY(rnnlu_profile_word, stream->model->shared, profile->words);
    uint8_t covered[RNNLU_KEY_WORDS] = {0};
    int place = 0, contrary_at = -2;
    for (int at = reading->first; at < reading->limit; at++) {
        const rnnlu_word *word = &stream->sentence.words[at];
        if (stream->steps[at].use ||
            word->roles & (RNNLU_ROLE_FILLER | RNNLU_ROLE_FUNCTION | RNNLU_ROLE_PRONOUN))
            continue;
        const int entry = stream->steps[at].entry, salience = rnnlu_salience(stream->model, entry);
        const rnnlu_profile_word *known = rnnlu_find_in_profile(stream, profile, at);
        if (known && known - keys < profile->key_count) {
            covered[known - keys] = RNNLU_ONE;
            /* "The oven temperature" is not the temperature. */
            rnnlu_raise(evidence, RNNLU_EVIDENCE_OTHER_THING, contrary_at == at - 1 ? salience : 0);
        }
        if (word->kind == RNNLU_WORD_DIGITS)
            continue;
        int explained = known ? (known->familiar & RNNLU_ALWAYS) * RNNLU_ONE / RNNLU_ALWAYS : 0;
        if (known && !explained) { /* it belongs to another request, so it is no synonym however like it is */
            rnnlu_raise(evidence, RNNLU_EVIDENCE_CONTRARY, known->share / 4);
            contrary_at = at;
        } else if (explained < RNNLU_ONE && salience) {
            const int nearest = compare(stream, profile, entry, covered);
            explained = known ? explained : nearest;
        }
        const int strangeness = salience * (RNNLU_ONE - explained) / RNNLU_ONE;
        if (strangeness > evidence->values[RNNLU_EVIDENCE_STRANGEST])
            evidence->strangest = (rnnlu_range){at, at + 1};
        rnnlu_raise(evidence, RNNLU_EVIDENCE_STRANGEST, strangeness);
        rnnlu_accrue(evidence, RNNLU_EVIDENCE_STRANGE_EARLY, strangeness * 2 / (2 + place), 2);
        rnnlu_raise(evidence, RNNLU_EVIDENCE_STRAY_NAME,
                    rnnlu_is_listed_name(word) ? RNNLU_ONE - explained : 0);
        if (!place && at + 1 < reading->limit && word[1].roles & (RNNLU_ROLE_FUNCTION | RNNLU_ROLE_PRONOUN))
            evidence->values[RNNLU_EVIDENCE_OTHER_VERB] = (int16_t)(RNNLU_ONE - explained);
        place++;
    }
    rnnlu_accrue(evidence, RNNLU_EVIDENCE_LENGTH, place * RNNLU_ONE / 4, 3);
    if (!reading->matched)
        weigh_lacking(stream->model, profile, covered, evidence);
}
