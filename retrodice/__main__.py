from retrodice.cli import main

main(prog_name="retrodice")
