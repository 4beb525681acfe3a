#include "serial.h"
#include "board.h"

#define NVIC(base) REGISTER((base) + interrupt / 32 * 4) = 1u << interrupt % 32
#define ENABLE 0xe000e100
#define DISABLE 0xe000e180
#define RAISE 0xe000e200

static volatile uint8_t queue[256], added, taken; /* the counts wrap with the queue */
static volatile bool paused;
static unsigned interrupt;

static void serial_resume(void) {
    paused = false;
    NVIC(RAISE); /* a byte may have come meanwhile */
    NVIC(ENABLE);
}

void serial_start(void) {
    interrupt = (unsigned)board_start();
    serial_resume();
}

void serial_interrupt(void) {
    for (int byte; (uint8_t)(added + 1) != taken; added++) {
        if ((byte = board_read()) < 0)
            return;
        queue[added] = (uint8_t)byte;
    }
    paused = true; /* the rest stays in the UART */
    NVIC(DISABLE);
}

bool serial_idle(void) {
    return added == taken;
}

uint8_t serial_read(void) {
    while (serial_idle()) {
        __asm__ volatile("cpsid i" ::: "memory"); /* or a byte could come between the test and the sleep */
        if (serial_idle())
            __asm__ volatile("wfi");
        __asm__ volatile("cpsie i\nisb" ::: "memory");
    }
    uint8_t byte = queue[taken];
    taken++;
    if (paused)
        serial_resume();
    return byte;
}

void serial_print(const char *text) {
    while (*text)
        board_write((uint8_t)*text++);
}
