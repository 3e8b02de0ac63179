"""The bundle's program. Having no Python to start, a job starts this again."""

import sys

if sys.argv[1:] == ["--job"]:
    from mootmap.core.jobs import serve

    serve()
else:
    from mootmap.app.cli import main

    sys.exit(main())
