import pytest

from legalplay.cli import main


@pytest.fixture
def run(capsys):
    """Run the command, and return its exit status and what it printed."""

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return ended.value.code or 0, printed.out, printed.err

    return run
