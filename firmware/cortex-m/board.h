/* All that a board's file supplies: its memory, and a UART. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))

/* For the linker script, and for `pyrnnlu export`, which reads the four plain numbers. */
#define BOARD_MEMORY(flash_start, flash_kib, ram_start, ram_kib)                                             \
    __asm__(".global board_flash, board_flash_kib, board_ram, board_ram_kib\n"                               \
            ".set board_flash, " #flash_start "\n.set board_flash_kib, " #flash_kib "\n"                     \
            ".set board_ram, " #ram_start "\n.set board_ram_kib, " #ram_kib)

/* Starts the UART with an interrupt for each byte received, and returns that interrupt's number (below 96).
 */
int board_start(void);

/* Clears the interrupt and returns a byte, or -1 if none is waiting. */
int board_read(void);

/* Waits until the byte can be sent. */
void board_write(uint8_t byte);

#endif
