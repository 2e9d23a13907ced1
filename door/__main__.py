from door.cli import main

main()
