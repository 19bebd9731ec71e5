import doctest
import subprocess
import sys
from pathlib import Path


def test_the_rules_import_without_django():
    code = "import sys, rules.grimwild.throwing, rules.freedom.checks, rules.notation"
    code += "; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_examples_for_bot_authors_work():
    result = doctest.testfile(str(Path("docs/rules-library.md").resolve()), module_relative=False)
    assert (result.failed, bool(result.attempted)) == (0, True)
