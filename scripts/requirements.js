// What building asks of the machine. Node 12 must be able to parse this, to be told it is too old.

/** The versions that every package in package-lock.json accepts. The built package takes more. */
export const BUILD_NODES = "^20.19 || ^22.13 || >=24";

export const USE_WSL =
  "Building does not work on Windows itself. Clone and build inside WSL: https://learn.microsoft.com/windows/wsl/install";

/** @type {(version: string) => boolean} */
function buildsWith(version) {
  const [major, minor] = version.split(".").map(Number);
  return BUILD_NODES.split(" || ").some((range) => {
    const [first, least = 0] = range.replace(/^\D+/, "").split(".").map(Number);
    return major === first ? minor >= least : major > first && range.startsWith(">=");
  });
}

/** @type {(platform: string, node: string) => string | undefined} */
export function unmetRequirement(platform, node) {
  if (platform === "win32") return USE_WSL;
  if (buildsWith(node)) return undefined;
  const wanted = BUILD_NODES.replace(/\^(\d+)\.(\d+) \|\|/g, "$1 (from $1.$2),");
  return `Building needs Node ${wanted.replace(/>=(.+)/, "or $1 and later")}. This is Node ${node}.`;
}
