/* The UART, with a queue that fills by interrupt, so that no byte is lost while a word is tagged. */
#ifndef SERIAL_H
#define SERIAL_H

#include <stdbool.h>
#include <stdint.h>

void serial_start(void);
void serial_interrupt(void);
bool serial_idle(void);
uint8_t serial_read(void); /* sleeps until there is a byte */
void serial_print(const char *text);

#endif
