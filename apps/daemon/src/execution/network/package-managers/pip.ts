import type { PackageManager } from "./package-manager.ts";
import { registryUrls } from "./registry-url.ts";

interface Options {
  index_url: string;
  extra_index_urls: string[];
  find_links: string[];
  trusted_hosts: string[];
  cert: string | null;
  default_index: string;
  file_host: string;
  sources: string[];
}

const AUTHORITIES = ".config/warden/authorities/pip.pem";

/** `pip config list` leaves out the defaults, so this has pip's own parser settle the options of `pip install`. */
const SCRIPT = `
import json
from pip._internal.cli import cmdoptions
from pip._internal.cli.parser import ConfigOptionParser
from pip._internal.models.index import PyPI

parser = ConfigOptionParser(name="install", isolated=False, add_help_option=False)
for name in "index_url", "extra_index_url", "find_links", "trusted_host", "cert":
    parser.add_option(getattr(cmdoptions, name)())
options = vars(parser.parse_args([])[0])
sources = [file for _, files in parser.config.iter_config_files() for file in files]
print(json.dumps(dict(options, default_index=PyPI.simple_url, file_host=PyPI.file_storage_domain, sources=sources)))
`;

export const pip: PackageManager = {
  programs: ["python3", "python"],
  async ask({ run }) {
    const options = JSON.parse(await run("-c", SCRIPT)) as Options;
    const lists = {
      "index-url": registryUrls(options.index_url),
      "extra-index-url": registryUrls(...options.extra_index_urls),
      "find-links": registryUrls(...options.find_links),
    };
    // A default is not passed on, since it would take the place of the mirror that an image names.
    const isDefault = options.index_url === options.default_index;
    return {
      registries: [...Object.values(lists).flat(), ...registryUrls(`https://${options.file_host}`)],
      sources: options.sources,
      setUp(usable) {
        const settings = [
          ...Object.entries(lists).map(([key, urls]) => [
            key,
            urls.filter((url) => usable(url) && !(key === "index-url" && isDefault)).join(" "),
          ]),
          ["trusted-host", options.trusted_hosts.join(" ")],
          ["cert", options.cert && `~/${AUTHORITIES}`],
        ];
        const lines = settings.filter(([, value]) => value).map(([key, value]) => `${key} = ${value}\n`);
        return {
          files: { ".config/pip/pip.conf": `[global]\n${lines.join("")}` },
          authorities: options.cert ? { [AUTHORITIES]: options.cert } : undefined,
        };
      },
    };
  },
};
