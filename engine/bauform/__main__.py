from bauform.cli.command import main

main()
