/** The SHA-256 of each of the site's files, by name. build.js fills it in. */
declare const HASHES: Record<string, string>;
