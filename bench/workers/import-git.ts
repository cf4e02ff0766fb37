// @ts-expect-error: it exists only where the benchmark stages it.
import "git-install";
