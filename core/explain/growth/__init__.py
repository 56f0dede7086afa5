"""Why a node split or stopped, and the arithmetic behind it."""
