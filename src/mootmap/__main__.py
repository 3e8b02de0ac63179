"""`python -m mootmap`, which is what `accelerate launch -m` needs."""

import sys

from mootmap.app.cli import main

sys.exit(main())
