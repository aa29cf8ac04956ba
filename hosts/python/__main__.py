"""Runs the functions of the script that its first argument names. ../README.md has the protocol."""

import sys

# Every Python can parse this file, so that an old one can say what is wrong.
if sys.hexversion < 0x03080000:
    sys.exit("Trotter needs Python 3.8 or later, and this is " + sys.version.split()[0])

from _trotter.serve import serve

serve(sys.argv[1])
