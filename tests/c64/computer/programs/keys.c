/* Draws with conio, and echoes keys from cgetc until Return. */
#include <conio.h>

int main(void)
{
    char key;

    clrscr();
    bordercolor(COLOR_RED);
    textcolor(COLOR_YELLOW);
    cputsxy(10, 5, "Press keys");
    gotoxy(0, 7);
    cursor(1);
    while ((key = cgetc()) != '\n')
        cputc(key);
    cprintf("<%u,%u>", wherex(), wherey());
    return 0;
}
