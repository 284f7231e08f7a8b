/* Prints with stdio and reads lines with fgets. */
#include <stdio.h>
#include <string.h>

int main(void)
{
    char line[81];

    printf("Sum %d, hex %04X\n", 19 + 23, 0xC64);
    printf("Name? ");
    fgets(line, sizeof line, stdin);
    line[strlen(line) - 1] = 0;
    printf("[%s] has %u\n", line, strlen(line));
    return 0;
}
