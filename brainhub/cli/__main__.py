from brainhub.cli import main

main(prog_name="brainhub")
