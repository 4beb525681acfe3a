/* A depth-first search of the template graph. Spaces count for nothing in a template's own words, so
 * "light[s]" and "e-mail" need no care; a slot takes whole words, unless a template joins it to another word.
 */
#include "graph.h"
#include "resolve.h"

/* Costs, which choose among the paths that match. */
enum {
    SLOT = 1,
    PAUSE = 1,      /* a filler that is passed over */
    JOINT = 1,      /* a slot begins or ends inside a word */
    WILD_BYTE = 3,  /* it is in a wildcard, which also costs one free word */
    CUT_NAME = 4,   /* a listed name is taken apart */
    FREE_WORD = 16, /* it is in a slot that would take any word */
    LOST_WORD = 24, /* a filler that the tagger has inside a slot is passed over */
    DISPUTE = 16    /* a free word that the tagger does not have in that slot */
};

enum { LONGEST_OPEN = 6, MOST_VISITS = 30000, NO_PATH = 0xffff };

/* The bytes of its own by which a template vouches for a wildcard: "broadcast ...", but not "play ...". One
 * that begins with a wildcard needs more, since any talk may end "in five minutes". */
enum { VOUCHING = 8, VOUCHING_AFTERWARDS = 14 };

/* Flags of a visit's `edge`. */
#define AFTER_PAUSE 0x80000000u /* a filler led here, so a word must follow before any call or return */
#define EXHAUSTED 0x40000000u   /* every edge of the state has been tried */
#define INDEX 0x3fffffffu

typedef struct {
    rnnlu_stream *stream;
    const rnnlu_graph *graph;
    const rnnlu_edge *edges;
    int first, limit;
    bool loose;
    int depth, least;
    int rank; /* of the best path among those of the least cost; the lowest wins */
    rnnlu_match best;
} search;

static const rnnlu_parameter *gap_of(const search *s, const rnnlu_edge *edge) {
    return RNNLU_ARRAY(rnnlu_parameter, s->stream->model->shared, s->graph->gaps) + edge->label;
}

static int byte_of(const search *s, int at) {
    const rnnlu_word *words = s->stream->sentence.words;
    return at < s->limit ? words[at].folded : words[at - 1].folded + words[at - 1].length;
}

/* Visits a state from the current visit, at the start of a word. Returns the new visit, or NULL. */
static rnnlu_visit *enter(search *s, uint32_t state, int at, int cost) {
    rnnlu_visit *visit = s->stream->scratch.visits + s->depth;
    const rnnlu_word *word = &s->stream->sentence.words[at];
    if (at < s->limit && at > visit[-1].at && word->marks[0] % 2 && rnnlu_is_listed_name(word))
        cost += CUT_NAME;
    cost += visit[-1].cost;
    if (state >= s->graph->edges.count || s->depth == RNNLU_VISITS || cost > s->least)
        return NULL;
    s->depth++;
    *visit = (rnnlu_visit){
        state, (uint16_t)at, (uint16_t)byte_of(s, at), visit[-1].caller, (uint16_t)cost, 0, 0, 0};
    return visit;
}

static void follow_word(search *s, const rnnlu_visit *visit, const rnnlu_edge *edge) {
    const rnnlu_sentence *sentence = &s->stream->sentence;
    const uint8_t *word = RNNLU_ARRAY(uint8_t, s->stream->model->shared, s->graph->words);
    const uint32_t place = edge->label >> 8;
    if (place >= s->graph->words.count || word[place] >= s->graph->words.count - place)
        return;
    word += place;
    int end = visit->byte + *word, at = visit->at;
    if (end > byte_of(s, s->limit))
        return;
    for (int i = 1; i < *word; i++)
        if (word[1 + i] != sentence->folded[visit->byte + i])
            return;
    while (at < s->limit && byte_of(s, at + 1) <= end)
        at++;
    /* "25" is neither "2.5" nor the start of "250". */
    if (sentence->words[visit->at].kind == RNNLU_WORD_DIGITS &&
        (at != visit->at + 1 || end != byte_of(s, at)))
        return;
    rnnlu_visit *next = enter(s, edge->next >> RNNLU_EDGE_SHIFT, at, 0);
    if (next)
        next->byte = (uint16_t)end;
}

static bool is_tagged_as(const search *s, int at, const rnnlu_parameter *gap) {
    return (s->stream->steps[at].online + 1) / 2 == gap->slot + 1;
}

static bool takes_any_words(const search *s, const rnnlu_parameter *gap) {
    return s->loose && (gap->type == RNNLU_TYPE_TEXT ||
                        (gap->type == RNNLU_TYPE_ENTITY &&
                         RNNLU_SHARED(rnnlu_entity, s->stream->model, entities)[gap->entity].open));
}

static bool names_a_value(const search *s, const rnnlu_parameter *gap, int first, int limit) {
    rnnlu_slot slot = {0};
    return rnnlu_resolve_name(s->stream, gap, first, limit, false, &slot) == RNNLU_NAME_EXACT &&
           rnnlu_meets(s->stream->model, gap, slot.attributes);
}

/* Moves visit->end to the next word at which the gap can end. Returns the cost of its words, or -1. */
static int next_end(const search *s, rnnlu_visit *visit, const rnnlu_parameter *gap) {
    const rnnlu_word *words = s->stream->sentence.words;
    if (gap->type < RNNLU_VALUE_TYPES) { /* longest first */
        rnnlu_value value;
        /* A phrase that has no value with the words after it may have one, if those are the template's. */
        for (int limit = visit->end ? visit->end - 1 : s->limit;;
             limit = visit->end - (visit->end == limit)) {
            int count = rnnlu_match_value(s->stream, gap, visit->at, limit,
                                          !s->loose || visit->cost < FREE_WORD, &value);
            if (!count)
                return -1;
            visit->end = (uint16_t)(visit->at + count);
            if (value.kind)
                return 0;
        }
    }
    const int reach = !takes_any_words(s, gap)       ? 0
                      : gap->type == RNNLU_TYPE_TEXT ? s->limit
                                                     : visit->at + LONGEST_OPEN;
    for (int end = visit->end ? visit->end : visit->at; end < s->limit;) {
        const int name_end = gap->type == RNNLU_TYPE_ENTITY
                                 ? rnnlu_next_name_end(s->stream, gap, visit->at, end, s->limit)
                                 : 0;
        const bool free = end < reach;
        if (free)
            visit->extra =
                (uint16_t)(gap->matching & RNNLU_GAP_WILDCARD
                               ? FREE_WORD + WILD_BYTE * (byte_of(s, end + 1) - visit->byte)
                               : visit->extra + FREE_WORD + (is_tagged_as(s, end, gap) ? 0 : DISPUTE));
        if (!(end = free ? end + 1 : name_end))
            break;
        visit->end = (uint16_t)end;
        if (end == name_end && names_a_value(s, gap, visit->at, end))
            return 0;
        /* Not within a phrase: "thank you" stays whole. */
        if (free && (end == s->limit || words[end].term_words || !(words[end].roles & RNNLU_ROLE_FILLER)))
            return visit->extra;
    }
    return -1;
}

static rnnlu_capture capture_of(const search *s, const rnnlu_visit *visit, const rnnlu_parameter *gap) {
    return (rnnlu_capture){gap->slot, visit->at, visit->end, visit->byte,
                           visit->cut ? visit->cut : (uint16_t)byte_of(s, visit->end)};
}

static bool holds_a_value(const search *s, const rnnlu_visit *visit, const rnnlu_parameter *gap) {
    const rnnlu_capture capture = capture_of(s, visit, gap);
    rnnlu_word saved[2];
    rnnlu_value value;
    rnnlu_trim(s->stream, &capture, saved);
    const bool holds =
        gap->type == RNNLU_TYPE_ENTITY
            ? names_a_value(s, gap, visit->at, visit->end)
            : rnnlu_match_value(s->stream, gap, visit->at, visit->end, true, &value) && value.kind;
    rnnlu_untrim(s->stream, &capture, saved);
    return holds;
}

/* As next_end, for the ends at which the gap has a part of a word: the room of "Wohnzimmerlicht". A hash or a
 * term spares most of them the reading. */
static int next_cut(const search *s, rnnlu_visit *visit, const rnnlu_parameter *gap, bool inside_word) {
    const rnnlu_reader reader = rnnlu_reader_of(s->stream);
    const uint8_t *folded = s->stream->sentence.folded;
    const bool text = gap->type == RNNLU_TYPE_TEXT, named = gap->type == RNNLU_TYPE_ENTITY;
    int end = visit->byte, at = visit->at, taken;
    bool likely =
        text ? s->loose
             : !named && rnnlu_match_part(&reader.language, folded + end, byte_of(s, at + 1) - end, &taken);
    for (uint32_t hash = 0; at < s->limit && (likely || named);) {
        hash = hash * RNNLU_HASH_BASE + folded[end++];
        const bool whole = end == byte_of(s, at + 1);
        rnnlu_walk walk = rnnlu_walk_exact(&reader, hash);
        const bool listed = named && rnnlu_walk_next(&walk);
        if (end > visit->cut && (listed || (likely && (whole || !named))) &&
            (whole ? inside_word
                   : gap->matching & RNNLU_GAP_JOINS_AFTER && folded[end] >> 6 != 2 &&
                         s->stream->sentence.words[at].kind == RNNLU_WORD_LETTERS)) {
            visit->cut = (uint16_t)end, visit->end = (uint16_t)(at + 1);
            if (text || holds_a_value(s, visit, gap))
                return JOINT + text * (FREE_WORD + WILD_BYTE * (end - visit->byte));
        }
        /* Digits have another key than their bytes, so any word after the start of a name is tried. */
        if (whole && (at++, !text) && !(likely = named && walk.longer) && !listed)
            break;
    }
    return -1;
}

static bool keeps_fillers(const rnnlu_parameter *gap) {
    return gap->type == RNNLU_TYPE_TEXT && !(gap->matching & RNNLU_GAP_NAME);
}

/* Beside free text, most fillers are ordinary words of it: "say hello", "just in time". */
static bool is_aside(const search *s, const rnnlu_word *word, bool or_courtesy) {
    const rnnlu_language language = rnnlu_reader_of(s->stream).language;
    return rnnlu_sense_of(&language, word, RNNLU_SENSE_HESITATION) ||
           (or_courtesy && rnnlu_sense_of(&language, word, RNNLU_SENSE_COURTESY));
}

/* Whether fillers that were passed over on the way to this text are its first words. A text that closes the
 * sentence keeps even a "please" there. */
static bool loses_first_words(const search *s, const rnnlu_visit *visit) {
    const rnnlu_word *words = s->stream->sentence.words, *first = words + visit->at;
    const bool closes = visit->end == s->limit;
    bool loses = false;
    for (; visit->edge & AFTER_PAUSE; visit--)
        loses |= !is_aside(s, words + visit[-1].at, !closes);
    return loses && visit->at > s->first && !(words[visit->at].gap == ',' && first->gap == ',');
}

/* The gap that ends where this visit is, or NULL. */
static const rnnlu_parameter *gap_before(const search *s, const rnnlu_visit *visit) {
    const int at = visit->at;
    while (visit > s->stream->scratch.visits && visit->at == at)
        visit--;
    return visit->at < at && visit->end ? gap_of(s, s->edges + (visit->edge & INDEX)) : NULL;
}

/* Enters the state after the gap, at its next end. False if there is none. */
static bool follow_gap(search *s, rnnlu_visit *visit, const rnnlu_edge *edge) {
    const rnnlu_parameter *gap = gap_of(s, edge);
    const bool inside_word = visit->byte != byte_of(s, visit->at);
    int cost = inside_word || visit->cut ? -1 : next_end(s, visit, gap);
    if (RNNLU_SPLIT_SLOTS && cost < 0 && visit->cost < s->least &&
        gap->matching & (inside_word ? RNNLU_GAP_JOINS_BEFORE : RNNLU_GAP_JOINS_AFTER))
        cost = next_cut(s, visit, gap, inside_word);
    if (cost < 0)
        return false;
    cost += gap->matching & RNNLU_GAP_SECOND_BEST ? 3 * (SLOT + JOINT) : 0;
    if (keeps_fillers(gap) && loses_first_words(s, visit))
        return true;
    const int end = capture_of(s, visit, gap).to;
    rnnlu_visit *next = enter(s, edge->next >> RNNLU_EDGE_SHIFT, visit->end - (end < byte_of(s, visit->end)),
                              gap->matching & RNNLU_GAP_PREFERRED ? cost & ~JOINT : cost + SLOT);
    if (next)
        next->byte = (uint16_t)end;
    return true;
}

/* The path ends here. Of equal costs, the best has most in preferred gaps, then least in others, and then the
 * first command. */
static void keep_path(search *s, int id) {
    const rnnlu_visit *visits = s->stream->scratch.visits, *last = visits + s->depth - 1;
    int rank = 0, own = 0, needed = 0;
    for (const rnnlu_visit *visit = visits; visit < last; visit++) {
        const int bytes = visit[1].byte - visit->byte;
        if (visit->end)
            rank += gap_of(s, s->edges + (visit->edge & INDEX))->matching & RNNLU_GAP_PREFERRED ? -256 * bytes
                                                                                                : bytes;
    }
    if (last->cost == s->least && (rank == s->rank ? id >= s->best.id : rank > s->rank))
        return;
    s->least = last->cost, s->rank = rank;
    s->best = (rnnlu_match){id, false, false};
    s->stream->capture_count = 0;
    for (const rnnlu_visit *visit = visits; visit < last; visit++) {
        if (!visit->end) {
            own += visit->extra ? 0 : visit[1].byte - visit->byte;
            continue;
        }
        const rnnlu_parameter *gap = gap_of(s, s->edges + (visit->edge & INDEX));
        if (visit[1].cost - visit->cost >= FREE_WORD) {
            needed += !(gap->matching & RNNLU_GAP_WILDCARD) ? NO_PATH : own ? VOUCHING : VOUCHING_AFTERWARDS;
            bool names = gap->type == RNNLU_TYPE_ENTITY, says_nothing = true, disputed = false;
            for (int at = visit->at; at < visit->end; at++) {
                says_nothing &= s->stream->sentence.words[at].roles != 0;
                disputed |= !is_tagged_as(s, at, gap);
            }
            /* The "a" of "pause a timer" is no name, though a wildcard would take it. */
            if (disputed && (names || (says_nothing && gap->matching & RNNLU_GAP_WILDCARD)))
                s->best.disputed = true, needed += names ? 0 : NO_PATH;
        }
        if (s->stream->capture_count++ < RNNLU_MAX_SLOTS)
            s->stream->captures[s->stream->capture_count - 1] = capture_of(s, visit, gap);
    }
    s->best.sure = needed && own >= needed;
}

/* Goes into a called graph, or back from one, without taking a word. */
static void jump(search *s, const rnnlu_visit *visit, uint32_t state, int caller) {
    rnnlu_visit *next = visit->edge & AFTER_PAUSE ? NULL : enter(s, state, visit->at, 0);
    if (next)
        next->byte = visit->byte, next->caller = (int16_t)caller;
}

static void follow_end(search *s, const rnnlu_visit *visit, const rnnlu_edge *edge) {
    if (visit->caller >= 0) {
        const rnnlu_visit *caller = s->stream->scratch.visits + visit->caller;
        /* The caller has moved on to its next edge, unless the call was its last. */
        const rnnlu_edge *call = s->edges + (caller->edge & INDEX) - !(caller->edge & EXHAUSTED);
        jump(s, visit, call->next >> RNNLU_EDGE_SHIFT, caller->caller);
    } else if (visit->at == s->limit && edge->label < rnnlu_shared_of(s->stream->model)->signatures.count &&
               rnnlu_allows(&s->stream->options, (int)edge->label)) {
        keep_path(s, (int)edge->label);
    }
}

/* After a state's edges: the same state past a filler. */
static void pass_filler(search *s, rnnlu_visit *visit) {
    const rnnlu_word *word = &s->stream->sentence.words[visit->at];
    uint32_t state = visit->edge & INDEX;
    if (visit->extra || visit->at == s->limit || !(word->roles & RNNLU_ROLE_FILLER) || !word->term_words ||
        visit->byte != word->folded || visit->at + word->term_words > s->limit) {
        s->depth--;
        return;
    }
    visit->extra = 1;
    const rnnlu_parameter *gap = word->gap == ',' ? NULL : gap_before(s, visit);
    if (gap && keeps_fillers(gap) && !is_aside(s, word, true))
        return;
    while (state && !(s->edges[state - 1].next & RNNLU_EDGE_LAST))
        state--;
    const bool inside = s->loose && s->stream->steps[visit->at].online && word->gap != ',' &&
                        !(gap && gap->matching & RNNLU_GAP_WILDCARD) && !is_aside(s, word, false);
    rnnlu_visit *next =
        enter(s, state, visit->at + word->term_words, inside ? LOST_WORD * word->term_words : PAUSE);
    if (next)
        next->edge |= AFTER_PAUSE;
}

static void advance(search *s, rnnlu_visit *visit) {
    const int byte = visit->at < s->limit ? s->stream->sentence.folded[visit->byte] : -1;
    const rnnlu_edge *edge = s->edges + (visit->edge & INDEX), *final = s->edges + s->graph->edges.count - 1;
    /* Most edges are words that begin with another letter. */
    while (!(edge->next & (RNNLU_EDGE_KIND | RNNLU_EDGE_LAST)) && (uint8_t)edge->label != byte &&
           edge < final)
        edge++, visit->edge++;
    const int kind = edge->next & RNNLU_EDGE_KIND;
    if (kind == RNNLU_EDGE_GAP && byte >= 0 && edge->label < s->graph->gaps.count &&
        follow_gap(s, visit, edge))
        return;
    visit->end = visit->extra = visit->cut = 0;
    visit->edge += edge->next & RNNLU_EDGE_LAST || edge == final ? EXHAUSTED : 1;
    if (kind == RNNLU_EDGE_WORD && (uint8_t)edge->label == byte)
        follow_word(s, visit, edge);
    else if (kind == RNNLU_EDGE_CALL)
        jump(s, visit, edge->label, s->depth - 1);
    else if (kind == RNNLU_EDGE_END)
        follow_end(s, visit, edge);
}

rnnlu_match rnnlu_walk_templates(rnnlu_stream *stream, int first, int limit, bool loose,
                                 rnnlu_watcher *watcher) {
    const rnnlu_graph *graph = &rnnlu_decision_of(stream->model)->graph;
    search s = {stream,
                graph,
                RNNLU_ARRAY(rnnlu_edge, stream->model->shared, graph->edges),
                first,
                limit,
                loose,
                1,
                NO_PATH,
                0,
                {-1, false, false}};
    if (!RNNLU_WITH_GRAMMAR || graph->root >= graph->edges.count || (first == limit && !watcher))
        return s.best;
    stream->scratch.visits[0] =
        (rnnlu_visit){graph->root, (uint16_t)first, (uint16_t)byte_of(&s, first), -1, 0, 0, 0, 0};
    for (int left = MOST_VISITS, depth = 0; s.depth && left; left--) {
        rnnlu_visit *visit = stream->scratch.visits + s.depth - 1;
        if (watcher) {
            if (s.depth > depth)
                watcher->enter(watcher, visit, visit->edge & INDEX);
            depth = s.depth, s.least = NO_PATH;
        }
        visit->edge &EXHAUSTED ? pass_filler(&s, visit) : advance(&s, visit);
    }
    return s.best;
}

rnnlu_match rnnlu_match_templates(rnnlu_stream *stream, int first, int limit, bool loose) {
    return rnnlu_walk_templates(stream, first, limit, loose, NULL);
}
