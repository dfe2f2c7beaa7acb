# Runs in new mount and process namespaces: builds a container's root, and becomes its first process.
# Usage: container.sh SCRATCH LAYER[:LAYER]... ro|rw [SOURCE TARGET ro|rw]... -- COMMAND...
set -eu
scratch=$1 layers=$2 access=$3
shift 3
root=$scratch/root

mount -t tmpfs tmpfs "$scratch"
mkdir "$root" "$scratch/upper" "$scratch/work"
mount -t overlay overlay -o "lowerdir=$layers,upperdir=$scratch/upper,workdir=$scratch/work" "$root"
mkdir -p "$root/proc"
mount -t proc proc "$root/proc"

while [ "$1" != -- ]; do
  mkdir -p "$(dirname "$root$2")"
  if [ -d "$1" ]; then mkdir -p "$root$2"; else touch "$root$2"; fi
  mount --bind -o "$3" "$1" "$root$2"
  shift 3
done
shift

mount -o "remount,bind,$access" "$root"
exec "$@"
