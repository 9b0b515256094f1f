"""Where `fcb` starts. It imports as little as it can before Ctrl-C is provided for."""

import os
import signal


def main() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(130))  # there is nothing to put away yet
    from fcbtool.cli import main as cli

    cli.main()


if __name__ == "__main__":
    main()
