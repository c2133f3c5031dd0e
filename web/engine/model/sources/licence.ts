/** The credit and licence that travel with a packed folder. */
import { APACHE_LICENCE } from "./apache-licence.ts";
import type { ModelInfo } from "./manifest.ts";

function terms(licence: string): string {
  if (licence === "apache-2.0")
    return "It is under the Apache License, Version 2.0: see LICENSE.txt.";
  const known = licence
    ? `Its model card gives its licence as "${licence}".`
    : "Its licence is not known.";
  return `${known} Read its terms before you publish this folder.`;
}

/** File names and their text. */
export function licenceFilesOf({ name, revision, licence, credit }: ModelInfo): [string, string][] {
  const notice = [
    revision ? `${name}, revision ${revision}` : name,
    credit,
    terms(licence),
    "These are not the original files. Matrix Memory changed the weights: it rounded the matrices\n" +
      "to 8 or 16 bits and laid all tensors out in shards. It also removed the spacing from the\n" +
      "tokenizer's file, and put the configuration into manifest.json.",
  ];
  const files: [string, string][] = [["NOTICE.txt", `${notice.join("\n\n")}\n`]];
  return licence === "apache-2.0" ? [...files, ["LICENSE.txt", APACHE_LICENCE]] : files;
}
