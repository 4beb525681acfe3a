/* The model file, defined once: Python fills these same structs through CFFI. docs/format.md explains them.
 * Everything is little-endian and 4-byte aligned. Scores are base-2 logarithms times RNNLU_BIT. */
#ifndef RNNLU_FORMAT_H
#define RNNLU_FORMAT_H

#include "rnnlu_result.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "models are used in place, which needs a little-endian processor"
#endif

/* ffi: begin */
enum {
    RNNLU_MAGIC = 0x554c4e52, /* "RNLU" */
    RNNLU_VERSION = 2,
    RNNLU_BIT = 64,
    RNNLU_NONE = 0xffff
};

/* The header is followed by its sections: the shared one, Level 1, and the packs. */
typedef struct {
    uint32_t magic, version;
    uint32_t checksum; /* of the rest of the header and the table of sections */
    uint32_t file_size, resident_size, section_count;
    uint32_t reserved[2];
} rnnlu_header;

typedef struct {
    uint32_t offset, size, checksum;
} rnnlu_section;

/* An array inside a section, from the section's start. */
typedef struct {
    uint32_t offset, count;
} rnnlu_span;

/* outputs = (weights x inputs + bias) >> shift. See kernels/kernel.h for the order of the weights. */
typedef struct {
    uint32_t weights, bias; /* offsets of int8[outputs * inputs] and int32[outputs] */
    uint16_t inputs, outputs;
    uint32_t shift;
} rnnlu_layer;

typedef struct {
    uint16_t check; /* the low half of the feature; its high half picks the bucket */
    uint8_t output;
    int8_t weight;
} rnnlu_weight;

/* Weights are read this many at a time, so as many more must lie after a table, within its section. */
enum { RNNLU_SPARSE_RUN = 4 };

typedef struct {
    rnnlu_span buckets; /* uint16: where each bucket's weights start, and where the last ends */
    rnnlu_span weights; /* rnnlu_weight */
    uint32_t scale;     /* score of a weight of 1, times 16 */
} rnnlu_sparse;

/* One node of the hierarchy. It names nothing outside itself, so it survives changes to the others. */
typedef struct {
    rnnlu_layer dense; /* sentence vector -> children, then the Error class */
    rnnlu_sparse sparse;
    rnnlu_layer slot_dense; /* a word's states -> tags; with no outputs, the tagger's `final` layer serves */
    rnnlu_sparse slot_sparse;
    rnnlu_span preferences; /* int8[children][tags], in quarter bits; -128 forbids */
    uint32_t sure_outside;  /* a word whose online "no slot" leads by this score has none; 0: every word is
                               scored */
} rnnlu_pack;

/* An entry's flags. A word that is not common came only from the data, where it may be a misspelling made on
 * purpose. Above the shift, 0 to 15: how much the word tells of what is asked. */
enum { RNNLU_OPENS_SENTENCES = 1, RNNLU_NO_COMMON_WORD = 2, RNNLU_SALIENCE_SHIFT = 4 };

typedef struct {
    uint32_t key;   /* the word's mixed hash; entries are sorted by it */
    uint16_t row;   /* 0 if it has none of its own, and is spelled out */
    uint8_t weight; /* in the sentence's mean embedding; 0 if it has no embedding */
    uint8_t flags;
} rnnlu_entry;

enum { RNNLU_MOST_COMMON = 4096 };
enum { RNNLU_CELL_GRU, RNNLU_CELL_ELMAN };

/* Row 0 is zero, row 1 the unknown word; then a row for each role, and the spelling rows. */
enum { RNNLU_UNKNOWN_ROW = 1, RNNLU_ROLE_ROWS = 2, RNNLU_SPELLING_ROWS = 18 };

typedef struct {
    uint16_t embedding_width, input_width, forward_width, backward_width;
    uint8_t cell, behind, ahead; /* the window of words that the cell sees */
    uint8_t direct;              /* the online layer sees the window too */
    uint16_t spelling_rows;
    uint8_t row_shift;
    uint8_t online_only;      /* final slots are the online ones */
    rnnlu_span buckets;       /* uint16, into entries */
    rnnlu_span entries;       /* rnnlu_entry */
    rnnlu_span embeddings;    /* for each entry, embedding_width nibbles: first half low, second half high */
    rnnlu_span rows;          /* int8[][input_width] */
    rnnlu_span mark_rows;     /* uint16: the row of each mark */
    rnnlu_span common_hashes; /* uint32, sorted: a common word's key, hashed with its roles and marks */
    rnnlu_span common_products;   /* int16[][input.outputs]: what `input` makes of each */
    rnnlu_span start, back_start; /* int16: what `recurrent` and `back_recurrent` make of a zero state */
    /* `input` takes one word. Its products are for the forward cell at each place of the window, and then for
     * the backward cell, whose `back_input` takes the forward state. */
    rnnlu_layer projection, input, recurrent, online, back_input, back_recurrent, final;
} rnnlu_tagger;

/* A value of any kind but a time or a date. */
typedef struct {
    uint8_t kind, decimals;
    uint16_t reserved;
    uint32_t low, high; /* of a number's digits, or a boolean; or a string's offset and length */
} rnnlu_stored;

enum { RNNLU_CONSTANT_PLAIN, RNNLU_CONSTANT_AREA, RNNLU_CONSTANT_REFERENCE };

typedef struct {
    uint16_t slot, source;
    rnnlu_stored value;
} rnnlu_constant;

/* Slot types beyond the value types of values.h. */
enum { RNNLU_TYPE_TEXT = 16, RNNLU_TYPE_UNDECLARED, RNNLU_TYPE_ENTITY };
enum { RNNLU_SLOT_REQUIRED = 1, RNNLU_SLOT_REPEATS = 2, RNNLU_SLOT_BOUNDED = 4, RNNLU_SLOT_WHOLE = 8 };

/* How a gap of the template graph matches. */
enum {
    RNNLU_GAP_JOINS_BEFORE = 1, /* it may begin inside a word */
    RNNLU_GAP_JOINS_AFTER = 2,  /* it may end inside one */
    RNNLU_GAP_JOINS = 3,
    RNNLU_GAP_PREFERRED = 4, /* of paths that cost the same, the one with most text in such a gap wins */
    RNNLU_GAP_WILDCARD = 8,  /* free text that the template's own words vouch for, whatever the tagger says */
    RNNLU_GAP_SECOND_BEST = 16, /* it stands for up to three gaps of a template that wins if it matches */
    RNNLU_GAP_NAME = 32         /* free text that is a name, such as a place's, and so has no fillers */
};

typedef struct {
    uint16_t slot, entity;
    uint8_t type, flags;
    int16_t scale;
    int32_t low, high;
    rnnlu_span needs;    /* uint8 attributes: of each family among them, the value must have one */
    uint32_t unit;       /* of a number, packed as values.h says; 0 if none */
    rnnlu_span question; /* how a dialogue asks for it; empty for the default wording */
    uint16_t matching;   /* RNNLU_GAP flags */
    uint16_t part;       /* 1 to 3 on three in a row that share one duration: hours, minutes and seconds */
} rnnlu_parameter;

enum { RNNLU_KEY_WORDS = 32, RNNLU_ACT_BITS = 32, RNNLU_ALWAYS = 15 };

typedef struct {
    uint16_t entry;   /* in the lexicon */
    uint8_t share;    /* of the command's sentences that have the word, in 255ths */
    uint8_t familiar; /* up to RNNLU_ALWAYS; plus RNNLU_OPENS_COMMAND */
} rnnlu_profile_word;

enum { RNNLU_OPENS_COMMAND = 16 };

/* What a command's sentences are like, outside their slots. */
typedef struct {
    rnnlu_span words;      /* rnnlu_profile_word; the first `key_count` tell most */
    rnnlu_span prototypes; /* uint32: typical sentences, as sets of the key words */
    uint8_t
        acts[RNNLU_ACT_BITS]; /* how familiar each is, and in the high half how usual: 0 to RNNLU_ALWAYS */
    uint16_t key_count;
    uint16_t breadth; /* how many wordings it was made from, as a score */
} rnnlu_profile;

enum {
    RNNLU_ONLY_TEMPLATES = 1, /* nothing else may be acted on: the language has no data to check it with */
    RNNLU_NEEDS_A_SLOT = 2,
    RNNLU_CONFIRM = 4,       /* it is acted on only after a yes */
    RNNLU_HAS_OPPOSITE = 64, /* another command does the opposite to the same things */
    RNNLU_HAS_TEMPLATES = 128
};

typedef struct {
    rnnlu_span name; /* one span for commands that differ only in what their slots accept */
    rnnlu_span category;
    rnnlu_span parameters, constants;
    rnnlu_profile profile;
    uint32_t flags;
} rnnlu_signature;

enum { RNNLU_CHILD_NODE = 0x8000 };

/* Node n's pack is section n + 1. Node 0 is Level 1. */
typedef struct {
    rnnlu_span path;
    rnnlu_span children; /* uint16: a command, or RNNLU_CHILD_NODE plus a later node */
    rnnlu_span slots;    /* uint16. Tag 0 is outside; 2s + 1 begins slot s and 2s + 2 goes on with it */
} rnnlu_node;

typedef struct {
    rnnlu_span name;
    uint32_t open;
} rnnlu_entity;

/* Attribute ids count from 1. */
typedef struct {
    rnnlu_span text; /* "domain=light" */
    uint32_t family; /* the same for every "domain=..."; below 32 */
} rnnlu_attribute;

typedef struct {
    int16_t skip;       /* a category that scores this much is the only one of its level to be tried */
    uint16_t top_k;     /* the most packs that one sentence opens */
    uint16_t sharpness; /* in 256ths; with `slack`, it calibrates the network: see rnnlu_confidence */
    uint16_t slack;
} rnnlu_search;

/* An edge's `next` is its kind, whether it ends its state, and above the shift the next state's first edge.
 */
enum { RNNLU_EDGE_WORD, RNNLU_EDGE_GAP, RNNLU_EDGE_CALL, RNNLU_EDGE_END };
enum { RNNLU_EDGE_KIND = 3, RNNLU_EDGE_LAST = 4, RNNLU_EDGE_SHIFT = 3 };

typedef struct {
    /* WORD: its place in `words` * 256 + its first byte. GAP: an index of `gaps`. CALL: a state. END: a
     * command. */
    uint32_t label;
    uint32_t next;
} rnnlu_edge;

/* The author's templates and examples. With no edges, there are none. */
typedef struct {
    rnnlu_span edges; /* rnnlu_edge */
    rnnlu_span words; /* each is a byte of length, then its folded bytes */
    rnnlu_span gaps;  /* rnnlu_parameter */
    uint32_t root;
} rnnlu_graph;

/* Where in a sentence a phrase has its acts. */
enum { RNNLU_ANYWHERE, RNNLU_AT_START, RNNLU_AT_END, RNNLU_BEFORE_NUMBER };
enum { RNNLU_PLACE_SHIFT = 30, RNNLU_PHRASE_GOES_ON = 0x20000000 };

typedef struct {
    uint32_t key; /* rnnlu_term_key. Phrases are sorted by it; those of one key, the most particular first */
    uint32_t
        acts; /* and above the shift, their place. Or RNNLU_PHRASE_GOES_ON alone: a longer one begins so */
} rnnlu_phrase;

/* What a phrase means in a reply, in place of its acts. A lead adds nothing to a value: "make it", "about".
 */
enum {
    RNNLU_REPLY_YES = 1,
    RNNLU_REPLY_NO = 2,
    RNNLU_REPLY_CANCEL = 4,
    RNNLU_REPLY_LEAD = 8,
    RNNLU_REPLY_POLITE = 16
};

/* A dialogue's default wordings. Those for values are in the order of their types. */
enum {
    RNNLU_QUESTION_SUGGEST,
    RNNLU_QUESTION_CONFIRM,
    RNNLU_QUESTION_TOPIC,
    RNNLU_QUESTION_ENTITY,
    RNNLU_QUESTION_TEXT,
    RNNLU_QUESTION_NUMBER,
    RNNLU_QUESTION_PERCENT,
    RNNLU_QUESTION_ORDINAL,
    RNNLU_QUESTION_DURATION,
    RNNLU_QUESTION_TIME,
    RNNLU_QUESTION_DATE
};

typedef struct {
    rnnlu_graph graph;
    rnnlu_span phrases;       /* rnnlu_phrase */
    rnnlu_span weights;       /* int16: the verifier's, for each piece of evidence and then the bias */
    uint16_t accept, suggest; /* the least confidence to act on a command, and to suggest it */
    rnnlu_span replies;       /* rnnlu_phrase */
    rnnlu_span questions;     /* of spans of text, where "{}" stands for the slot or the command */
    /* The scope classifier, on the pooled states. A model may have none. */
    rnnlu_layer neighbours; /* requests that are close to the commands, and none of them */
    rnnlu_span own_scores;  /* for each command, an rnnlu_layer with one output */
} rnnlu_decision;

/* The start of section 0. */
typedef struct {
    rnnlu_span about; /* JSON for tools; the core does not read it */
    rnnlu_span folds, language, names;
    rnnlu_span slot_names, labels; /* of spans of text */
    rnnlu_span entities, attributes, signatures, nodes;
    rnnlu_search search;
    uint32_t decision; /* the offset of an rnnlu_decision */
    rnnlu_tagger tagger;
} rnnlu_shared;

/* `size` is a multiple of 4. A change within any one 32-bit word always changes the sum. */
uint32_t rnnlu_checksum(const void *bytes, size_t size);
/* ffi: end */

#define RNNLU_ARRAY(type, base, span) ((const type *)(const void *)((const uint8_t *)(base) + (span).offset))

static inline rnnlu_string rnnlu_text(const void *base, rnnlu_span span) {
    return (rnnlu_string){RNNLU_ARRAY(char, base, span), span.count};
}

/* For a checked value, whose string lies within `base`. */
static inline rnnlu_value rnnlu_load_value(const void *base, const rnnlu_stored *stored) {
    rnnlu_value value = {.kind = stored->kind};
    if (stored->kind == RNNLU_VALUE_STRING)
        value.as.string = rnnlu_text(base, (rnnlu_span){stored->low, stored->high});
    else if (stored->kind == RNNLU_VALUE_NUMBER)
        value.as.number =
            (rnnlu_number){(int64_t)((uint64_t)stored->high << 32 | stored->low), stored->decimals};
    else
        value.as.boolean = stored->low != 0;
    return value;
}

static inline bool rnnlu_stored_fits(const rnnlu_stored *stored, uint32_t size) {
    if (stored->kind == RNNLU_VALUE_STRING)
        return stored->low <= size && stored->high <= size - stored->low;
    return stored->kind <= RNNLU_VALUE_BOOLEAN && stored->decimals <= 18;
}

#endif
