/** Link previews need their picture's absolute address, which only whoever hosts the site knows. */
import { InvalidArgumentError } from "commander";

function faultOf(text: string): string | undefined {
  if (/[\s"'`<>\\‘’“”]/.test(text))
    return "It must hold no spaces, quotes, backslashes or angle brackets.";
  if (!/^https?:\/\//i.test(text)) return "It must start with https:// or http://.";
  if (!URL.canParse(text)) return "It is not a web address.";
  if (/[?#]/.test(text)) return "It must have no query or fragment: end it before the ? or #.";
  const { username, password, pathname } = new URL(text);
  if (username || password) return "A user name or password in it would be published.";
  if (/\.html?$/i.test(pathname)) return "It must name the site's folder, not a page.";
  return undefined;
}

/** The address of the site's folder, which ends in a slash. */
export function parseSiteUrl(text: string): string {
  const fault = faultOf(text);
  if (fault) throw new InvalidArgumentError(fault);
  return new URL(text).href.replace(/\/*$/, "/");
}

/**
 * `url` comes from `parseSiteUrl`. Pages get no og:url, since a site that shared it in place of
 * the reader's link would drop the figure's state from the fragment.
 */
export function withPreview(page: string, url: string): string {
  const folder = url.replaceAll("&", "&amp;");
  return page.replace(/<meta property="og:image" content="/, (start) => start + folder);
}
