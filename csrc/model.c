/* Opening a model, and looking things up in it by name. */
#include "bytes.h"
#include "check.h"
#include "kernels/kernel.h"

const char *rnnlu_status_text(rnnlu_status status) {
    static const char *const texts[] = {"no error",
                                        "not a pyrnnlu model",
                                        "the model needs a newer version of pyrnnlu",
                                        "the model is damaged or cut short",
                                        "the model is too wide for this build",
                                        "the model could not be read",
                                        "the memory given is too small",
                                        "the text is too long",
                                        "the text has too many slots",
                                        "the model has no such name",
                                        "the name has no words",
                                        "a name cannot have this kind of value"};
    return texts[status];
}

static uint32_t stir(uint32_t sum, uint32_t word) {
    return ((sum << 13 | sum >> 19) ^ word) * 0x9e3779b1u;
}

uint32_t rnnlu_checksum(const void *bytes, size_t size) {
    enum { LANES = 32 }; /* independent sums, which vectorize */
    const uint32_t *words = bytes;
    uint32_t lanes[LANES] = {0}, sum = (uint32_t)size;
    size_t left = size / 4;
    for (; left >= LANES; left -= LANES, words += LANES)
        for (int i = 0; i < LANES; i++)
            lanes[i] = stir(lanes[i], words[i]);
    for (int i = 0; i < LANES; i++)
        sum = stir(sum, lanes[i]);
    while (left--)
        sum = stir(sum, *words++);
    return sum;
}

rnnlu_status rnnlu_resident_bytes(const void *bytes, size_t size, size_t *resident) {
    rnnlu_header header = {0};
    if (size)
        memcpy(&header, bytes, size < sizeof header ? size : sizeof header);
    if (header.magic != RNNLU_MAGIC)
        return RNNLU_NOT_A_MODEL;
    if (header.version > RNNLU_VERSION)
        return RNNLU_NEWER_MODEL;
    *resident = header.resident_size;
    bool sound = size >= sizeof header && header.version == RNNLU_VERSION && header.section_count >= 2 &&
                 header.section_count <= RNNLU_CHILD_NODE && header.resident_size <= header.file_size &&
                 header.resident_size >= sizeof header + header.section_count * sizeof(rnnlu_section);
    return sound ? RNNLU_OK : RNNLU_DAMAGED;
}

/* Sections follow the table and each other without gaps, so every byte of a file is under a checksum. */
static bool table_is_sound(const rnnlu_header *header) {
    const rnnlu_section *sections = (const rnnlu_section *)(header + 1);
    uint32_t end = (uint32_t)(sizeof *header + header->section_count * sizeof *sections);
    size_t summed = offsetof(rnnlu_header, file_size);
    /* The table may be padded, so that weights lie on cache lines. */
    if (sections[0].offset < end || sections[0].offset > header->resident_size || sections[0].offset % 4)
        return false;
    end = sections[0].offset;
    if (rnnlu_checksum((const uint8_t *)header + summed, end - summed) != header->checksum)
        return false;
    for (uint32_t i = 0; i < header->section_count; i++) {
        if (sections[i].offset != end || sections[i].size % 4 || sections[i].size > header->file_size - end)
            return false;
        end += sections[i].size;
        if (i == 1 && end != header->resident_size)
            return false;
    }
    return end == header->file_size;
}

rnnlu_status rnnlu_open(rnnlu_model *model, const void *bytes, size_t size, const rnnlu_storage *storage) {
    const rnnlu_header *header = bytes;
    const bool in_place = !storage || !storage->read;
    size_t resident;
    if ((uintptr_t)bytes % 4)
        return RNNLU_NO_ROOM;
    rnnlu_status status = rnnlu_resident_bytes(bytes, size, &resident);
    if (status)
        return status;
    if (size < (in_place ? header->file_size : resident) || !table_is_sound(header))
        return RNNLU_DAMAGED;
    const rnnlu_section *shared = (const rnnlu_section *)(header + 1);
    *model = (rnnlu_model){.bytes = bytes, .shared = (const uint8_t *)bytes + shared->offset};
    if (storage)
        model->storage = *storage;
    if (rnnlu_checksum(model->shared, shared->size) != shared->checksum)
        return RNNLU_DAMAGED;
    if ((status = rnnlu_check_shared(model->shared, shared->size)))
        return status;
    int nodes = (int)rnnlu_shared_of(model)->nodes.count;
    if ((uint32_t)nodes + 1 != header->section_count)
        return RNNLU_DAMAGED;
    for (int node = 0; !status && node < (in_place ? nodes : 1); node++)
        status = rnnlu_check_pack(model, node, model->bytes + rnnlu_pack_section(model, node)->offset);
    return status ? status : rnnlu_use_kernel(model, NULL);
}

size_t rnnlu_file_bytes(const rnnlu_model *model) {
    return ((const rnnlu_header *)(const void *)model->bytes)->file_size;
}

static bool same_text(const char *a, const char *b) {
    while (*a && *a == *b)
        a++, b++;
    return *a == *b;
}

rnnlu_status rnnlu_use_kernel(rnnlu_model *model, const char *name) {
    for (const rnnlu_kernel *const *kernel = rnnlu_kernels; *kernel; kernel++) {
        if ((!name || same_text(name, (*kernel)->name)) && (*kernel)->supported()) {
            model->kernel = *kernel;
            return RNNLU_OK;
        }
    }
    return RNNLU_UNKNOWN_NAME;
}

const char *rnnlu_kernel_name(const rnnlu_model *model) {
    return model->kernel->name;
}

int rnnlu_find_name(const rnnlu_model *model, rnnlu_span table, size_t stride, rnnlu_string name) {
    for (uint32_t i = 0; i < table.count; i++) {
        const rnnlu_span *text =
            (const rnnlu_span *)(const void *)(model->shared + table.offset + i * stride);
        if (rnnlu_same(rnnlu_text(model->shared, *text), name))
            return (int)i;
    }
    return -1;
}

rnnlu_status rnnlu_find_label(const rnnlu_model *model, rnnlu_string name, uint16_t *id) {
    int found = rnnlu_find_name(model, rnnlu_shared_of(model)->labels, sizeof(rnnlu_span), name);
    *id = (uint16_t)found;
    return found < 0 ? RNNLU_UNKNOWN_NAME : RNNLU_OK;
}

size_t rnnlu_allow_bytes(const rnnlu_model *model) {
    return (rnnlu_shared_of(model)->signatures.count + 7) / 8;
}

/* Whether `name` is the path, or whole parts of it: "email" and "messages" are both in "email/messages". */
static bool in_path(rnnlu_string path, rnnlu_string name) {
    for (uint32_t at = 0, end = name.length; name.length && end <= path.length; at++, end++)
        if ((!at || path.bytes[at - 1] == '/') && (end == path.length || path.bytes[end] == '/') &&
            !memcmp(path.bytes + at, name.bytes, name.length))
            return true;
    return false;
}

/* Adds a command that lies under a path to the set, if `name` means it. */
static bool allow_command(const rnnlu_model *model, uint8_t *set, rnnlu_string name, rnnlu_span under,
                          uint32_t id) {
    rnnlu_string own = rnnlu_text(model->shared, RNNLU_SHARED(rnnlu_signature, model, signatures)[id].name);
    rnnlu_string path = rnnlu_text(model->shared, under);
    bool in_full = name.length == path.length + 1 + own.length && name.bytes[path.length] == '/' &&
                   !memcmp(name.bytes, path.bytes, path.length) &&
                   !memcmp(name.bytes + path.length + 1, own.bytes, own.length);
    bool meant = in_full || rnnlu_same(own, name) || in_path(path, name);
    set[id / 8] |= (uint8_t)(meant << id % 8);
    return meant;
}

rnnlu_status rnnlu_allow(const rnnlu_model *model, uint8_t *set, rnnlu_string name) {
    const rnnlu_shared *shared = rnnlu_shared_of(model);
    bool known = false;
    for (uint32_t id = 0; id < shared->signatures.count; id++)
        known |= allow_command(model, set, name,
                               RNNLU_SHARED(rnnlu_signature, model, signatures)[id].category, id);
    /* A signature names only the first category of a shared command. */
    for (uint32_t i = 0; i < shared->nodes.count; i++) {
        const rnnlu_node *node = RNNLU_SHARED(rnnlu_node, model, nodes) + i;
        const uint16_t *children = RNNLU_ARRAY(uint16_t, model->shared, node->children);
        for (uint32_t j = 0; j < node->children.count; j++)
            known |=
                children[j] < RNNLU_CHILD_NODE && allow_command(model, set, name, node->path, children[j]);
    }
    return known ? RNNLU_OK : RNNLU_UNKNOWN_NAME;
}
