import sys

from ukx_core.cli import main

sys.exit(main())
