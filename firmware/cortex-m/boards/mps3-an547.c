/* Arm's MPS3 with a Cortex-M55, in its tightly coupled memories. */
#define UART 0x49303000
#define UART_CLOCK 25000000
#define UART_INTERRUPT 33
#include "cmsdk_uart.h"

BOARD_MEMORY(0x00000000, 512, 0x20000000, 512);
