/* Arm's MPS2 with a Cortex-M4. */
#define UART 0x40004000
#define UART_CLOCK 25000000
#define UART_INTERRUPT 0
#include "cmsdk_uart.h"

BOARD_MEMORY(0x00000000, 4096, 0x20000000, 4096);
