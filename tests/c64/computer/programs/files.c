/* Numbers the lines of one SEQ file into another, appends, and lists the disk. */
#include <cbm.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>

int main(void)
{
    char line[41];
    unsigned count = 0;
    struct cbm_dirent entry;
    struct dirent *raw;
    DIR *directory;
    FILE *in, *out;

    _filetype = 's';
    in = fopen("notes", "r");
    out = fopen("copy", "w");
    while (fgets(line, sizeof line, in))
        fprintf(out, "%u %s", ++count, line);
    fclose(in);
    fclose(out);
    out = fopen("copy", "a");
    fputs("end\n", out);
    fclose(out);

    if (!fopen("absent", "r") && errno == ENOENT)
        puts("absent is absent");
    printf("renamed %d\n", rename("notes", "old"));
    printf("removed %d\n", remove("junk"));

    cbm_opendir(1, 8, "$");
    while (cbm_readdir(1, &entry) == 0)
        printf("%s/", entry.name);
    cbm_closedir(1);
    putchar('\n');
    directory = opendir(".");
    while (raw = readdir(directory))
        printf("%s:", raw->d_name);
    closedir(directory);
    return 0;
}
