/* Feeds and revises a stream that reads packs through a small cache, and compares the end with one parse of a
 * model in place. Input: options, then pieces of text, each followed by a byte that says what to do with it.
 */
#include "harness.h"

enum { FEED, REVISE, RESTART, LOOK, FINISH, ADD_NAME, ACTIONS };

static rnnlu_model stored, in_place;
static rnnlu_cache cache;
static rnnlu_stream stream, fresh;
static rnnlu_result result;
static answer streamed, parsed;
static uint32_t packs[2048], names[128];
static char whole[4096];

static void open_models(const blob *file) {
    static const blob *opened;
    if (opened != file) {
        assert(!rnnlu_open(&in_place, file->bytes, file->size, NULL));
        assert(!rnnlu_open(&stored, file->bytes, file->size, &(rnnlu_storage){read_blob, (void *)file}));
    }
    opened = file;
}

/* Returns the length of the whole text afterwards. */
static size_t act(unsigned action, rnnlu_string piece, size_t length, blob *input, rnnlu_context *context) {
    if (action == ADD_NAME) {
        rnnlu_name name = {.entity = piece.length % 2 ? TEXT("device") : TEXT("person"), .spoken = piece};
        rnnlu_names_add((rnnlu_names *)names, &fresh, &name);
        return length;
    }
    if (action == REVISE || action == RESTART)
        length = action == REVISE ? take_byte(input) % (length + 1) : 0;
    memcpy(whole + length, piece.bytes, piece.length);
    length += piece.length;
    if (action == REVISE || action == RESTART)
        rnnlu_stream_update(&stream, whole, length);
    else
        rnnlu_stream_feed(&stream, piece.bytes, piece.length);
    if (action == LOOK || action == FINISH) {
        (action == LOOK ? rnnlu_stream_partial : rnnlu_stream_finish)(&stream, &result);
        write_checked(&result, &streamed);
        if (action == FINISH)
            rnnlu_remember(context, &result, 1);
    }
    return length;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > sizeof whole)
        return 0;
    blob input = {data, size};
    const unsigned options = take_byte(&input);
    const uint8_t allowed[2] = {0xa6, 0x05};
    rnnlu_context context = {0};
    open_models(&models[options & 1]);
    size_t room = rnnlu_cache_bytes(&stored) << (options >> 1 & 1), length = 0;
    assert(!rnnlu_cache_init(&cache, &stored, fence(packs, room, sizeof packs), room));
    rnnlu_stream_init(&stream, &stored, &cache);
    rnnlu_stream_init(&fresh, &in_place, NULL);
    stream.options = (rnnlu_options){.names = rnnlu_names_init(names, sizeof names),
                                     .context = &context,
                                     .no_reject = options & 4,
                                     .allow = options & 8 ? allowed : NULL,
                                     .area = options & 16 ? TEXT("hall") : TEXT("")};
    while (input.size) {
        rnnlu_string piece = take_text(&input, ACTIONS);
        length = act(take_byte(&input), piece, length, &input, &context);
    }
    rnnlu_stream_finish(&stream, &result);
    write_checked(&result, &streamed);
    fresh.options = stream.options;
    rnnlu_status status = rnnlu_parse(&fresh, whole, length, &result);
    write_checked(&result, &parsed);
    assert(length <= RNNLU_MAX_BYTES || status == RNNLU_TOO_LONG);
    assert(parsed.length <= sizeof parsed.text && streamed.length == parsed.length);
    assert(!memcmp(streamed.text, parsed.text, parsed.length));
    return 0;
}
