# The pages' scripts are linted and type-checked by tools that npx fetches.
if ! command -v npx >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends nodejs npm >/dev/null
fi
