// One file, so that the scenarios run one after another and none disturbs another's figures.
import '../stress/large-xr.ts'
import '../stress/soak.ts'
import '../stress/failing-scripts.ts'
import '../stress/load.ts'
import '../stress/memory.ts'
import '../stress/certificates.ts'
import '../stress/limits.ts'
