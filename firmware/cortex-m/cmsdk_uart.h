/* The UART of Arm's MPS boards, at 115200 baud. Define UART, UART_CLOCK and UART_INTERRUPT first. */
#include "board.h"

#include <stdbool.h>

#define DATA REGISTER(UART)
#define STATE REGISTER(UART + 4)
#define CONTROL REGISTER(UART + 8)
#define CLEAR_INTERRUPT REGISTER(UART + 12)
#define DIVIDER REGISTER(UART + 16)

enum { SEND = 1, RECEIVE = 2, RECEIVE_INTERRUPT = 8 };

int board_start(void) {
    DIVIDER = UART_CLOCK / 115200;
    CONTROL = SEND | RECEIVE | RECEIVE_INTERRUPT;
    return UART_INTERRUPT;
}

int board_read(void) {
    static bool read_before;
    CLEAR_INTERRUPT = RECEIVE;
    if (!read_before) { /* QEMU holds back its input until the first read */
        read_before = true;
        int byte = DATA & 0xff;
        return byte ? byte : -1;
    }
    return STATE & RECEIVE ? (int)(DATA & 0xff) : -1;
}

void board_write(uint8_t byte) {
    while (STATE & SEND)
        continue;
    DATA = byte;
}
