/* One script for every board: the board_ symbols come from BOARD_MEMORY in its file. */
ENTRY(reset)

stack_bytes = 2560;
least_names_bytes = 512;

SECTIONS {
    . = board_flash;
    .text : { KEEP(*(.vectors)) *(.text .text.*) *(.rodata .rodata.*) . = ALIGN(4); }
    data_image = .;

    /* The stack comes first, so that an overflow faults and spoils nothing. */
    . = board_ram;
    .stack (NOLOAD) : { . += stack_bytes; stack_end = .; }
    .data : AT(data_image) { data_start = .; *(.data .data.*) . = ALIGN(4); data_end = .; }
    .bss (NOLOAD) : { bss_start = .; *(.bss .bss.* COMMON) . = ALIGN(4); bss_end = .; }

    /* Added names take whatever is left, but for a word that no loader clears. */
    names_start = .;
    names_end = board_ram + board_ram_kib * 1024 - 4;
    last_words = names_end;

    /DISCARD/ : { *(.ARM.exidx*) *(.ARM.extab*) }
}

ASSERT(data_image + SIZEOF(.data) <= board_flash + board_flash_kib * 1024, "too large for the board's flash")
ASSERT(names_start + least_names_bytes <= names_end, "too large for the board's RAM")
