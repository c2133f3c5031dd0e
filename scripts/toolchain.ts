/** Finds or installs the C++ toolchain: the pinned one from conda-forge, or else the system's. */
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { delimiter, join } from "node:path";
import {
  aptInstall,
  CACHE,
  channelOffers,
  condaEnvironment,
  findConda,
  hasPackages,
} from "./install.ts";
import { BUILD, findProgram, ROOT, run, say, StepFailure } from "./shell.ts";

export type Target = "wasm" | "native";

export interface Toolchain {
  /** For the toolchain's own programs only: the pinned PATH holds another Node. */
  env: NodeJS.ProcessEnv;
  cmakeFlags: string[];
}

const PINNED = [
  "emscripten=4.0.9",
  "eigen=5.0.1",
  "cmake",
  "ninja",
  "clang-tools=21",
  "gtest",
  "rapidcheck",
  "ccache",
];
// The binaryen that conda-forge pairs with this Emscripten is too old to optimise its output.
const BINARYEN = ["binaryen=121"];

const PLATFORM = `${process.platform}-${process.arch}`;

const NO_PACKAGES = `The engine needs Emscripten, Eigen, CMake and Ninja, and its tests need a C++ compiler, GoogleTest
and RapidCheck. Install these with the system's package manager, and try again:`;

const NO_TOOLCHAIN = `The engine needs Emscripten and Eigen. Install micromamba and try again; the build then
fetches both. With Homebrew:

  brew install micromamba

Other ways: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html`;

export function pinnedToolchain(target: Target): Toolchain {
  const prefix = condaEnvironment("toolchain", PINNED);
  const binaryen = condaEnvironment("binaryen", BINARYEN);
  return {
    env: {
      ...process.env,
      PATH: [join(prefix, "bin"), process.env.PATH].join(delimiter),
      EM_CONFIG: join(prefix, "lib", "emscripten-4.0.9", ".emscripten"),
      EM_BINARYEN_ROOT: binaryen,
      // Relative paths let every checkout share one cache of objects.
      CCACHE_DIR: join(CACHE, "ccache"),
      CCACHE_BASEDIR: ROOT,
      CCACHE_NOHASHDIR: "1",
      CCACHE_DEPEND: "1",
      CCACHE_COMPILERTYPE: "clang",
      CCACHE_MAXSIZE: "2G",
    },
    cmakeFlags: [
      "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache",
      `-DEigen3_DIR=${join(prefix, "share", "eigen3", "cmake")}`,
      ...(target === "native"
        ? [
            `-DCMAKE_PREFIX_PATH=${prefix}`,
            `-DCMAKE_CXX_COMPILER=${join(prefix, "bin", "clang++")}`,
          ]
        : []),
    ],
  };
}

function findUnderSystemPrefix(path: string): string | undefined {
  return ["/usr", "/usr/local", "/opt/homebrew"]
    .map((prefix) => join(prefix, path))
    .find((candidate) => existsSync(candidate));
}

function systemToolchain(target: Target): Toolchain {
  const findEigen = (): string | undefined => findUnderSystemPrefix("share/eigen3/cmake");
  const found = {
    cmake: findProgram("cmake"),
    "ninja-build": findProgram("ninja"),
    "libeigen3-dev": findEigen(),
    ...(target === "wasm"
      ? { emscripten: findProgram("emcmake") }
      : {
          "g++": findProgram("c++"),
          "libgtest-dev": findUnderSystemPrefix("include/gtest"),
          "librapidcheck-dev": findUnderSystemPrefix("include/rapidcheck"),
        }),
  };
  const missing = Object.entries(found).flatMap(([name, path]) => (path ? [] : [name]));
  const advice = findConda() ? `${NO_PACKAGES} ${missing.join(", ")}` : NO_TOOLCHAIN;
  if (missing.length > 0) aptInstall(missing, advice);
  return {
    // Debian's Emscripten keeps its JavaScript dependencies where only Debian's Node looks.
    env: { ...process.env, NODE_PATH: "/usr/share/nodejs" },
    cmakeFlags: [`-DEigen3_DIR=${findEigen()}`],
  };
}

/** Asks conda-forge once and keeps its answer, because solving is slow. */
function pinnedIsOffered(conda: string): boolean {
  const record = join(CACHE, `pinned-${PLATFORM}.txt`);
  const question = [...PINNED, ...BINARYEN].join(" ");
  const known = existsSync(record) ? readFileSync(record, "utf8") : "";
  if (known.startsWith(`${question}\n`)) return known.endsWith("offered\n");

  say(`Looking up the pinned toolchain for ${PLATFORM} (once)`);
  const offered = channelOffers(conda, PINNED) && channelOffers(conda, BINARYEN);
  // A network fault is no reason to change compilers, and the install will report it.
  if (offered === undefined) return true;
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(record, `${question}\n${offered ? "offered" : "absent"}\n`);
  if (!offered) {
    say(`conda-forge lacks the pinned toolchain for ${PLATFORM}, so builds will use the system's`);
    say(`To look again, delete ${record}`);
  }
  return offered;
}

/** Kept for the whole build, so that its stamp names the route that it compiled by. */
let choosesPinned: boolean | undefined;

/** MM_TOOLCHAIN overrides the choice. */
export function toolchainRoute(): "pinned" | "system" {
  const asked = process.env.MM_TOOLCHAIN;
  if (asked === "pinned" || asked === "system") return asked;
  if (asked) throw new StepFailure(`MM_TOOLCHAIN must be pinned or system, not ${asked}`);
  if (hasPackages("toolchain", PINNED) && hasPackages("binaryen", BINARYEN)) return "pinned";
  const conda = findConda();
  choosesPinned ??= conda !== undefined && pinnedIsOffered(conda);
  return choosesPinned ? "pinned" : "system";
}

/** Configures build/<target> unless it is already set up this way, and returns its toolchain. */
export function configure(target: Target, options: string[] = []): Toolchain & { folder: string } {
  const toolchain = (toolchainRoute() === "pinned" ? pinnedToolchain : systemToolchain)(target);
  const folder = join(BUILD, target);
  const record = join(folder, "configured.txt");
  const identity = JSON.stringify([ROOT, toolchain.cmakeFlags]);
  const wanted = `${identity}\n${options.join(" ")}`;
  const previous = existsSync(record) ? readFileSync(record, "utf8") : "";
  if (previous !== wanted) {
    // CMake cannot move a build to another compiler or source folder.
    if (!previous.startsWith(identity)) rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const args = ["-S", ROOT, "-B", folder, "-G", "Ninja", ...toolchain.cmakeFlags, ...options];
    const quietly = { env: toolchain.env, quiet: true };
    if (target === "wasm") run("emcmake", ["cmake", ...args], quietly);
    else run("cmake", args, quietly);
    writeFileSync(record, wanted);
  }
  return { ...toolchain, folder };
}

/** Builds the named CMake targets, and returns the folder that holds them. */
export function compile(target: Target, names: string[], options: string[] = []): string {
  const { env, folder } = configure(target, options);
  const jobs = process.env.MM_JOBS ?? String(availableParallelism());
  run("ninja", ["-C", folder, "-j", jobs, ...names], { env });
  return folder;
}
