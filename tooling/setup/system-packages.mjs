/**
 * The programs that each purpose needs. A program's package has the same name unless `packages` gives
 * another, under a package manager's name or as the default.
 */
export const PROGRAMS = {
  run: [
    { name: "tmux" },
    { name: "git" },
    { name: "ps", packages: { default: "procps", dnf: "procps-ng", pacman: "procps-ng" } },
  ],
  // fs-ext is compiled when it is installed.
  compile: [
    { name: "c++", packages: { default: "gcc", "apt-get": "g++", apk: "g++", dnf: "gcc-c++" } },
    { name: "make" },
    { name: "python3", packages: { default: "python3", pacman: "python" } },
  ],
  test: [
    { name: "bash" },
    { name: "bwrap", packages: { default: "bubblewrap" }, platform: "linux" },
    { name: "chromium" },
    { name: "fish" },
    { name: "git-crypt" },
    { name: "git-lfs" },
    { name: "openssl" },
    {
      name: "ssh-keygen",
      packages: { default: "openssh", "apt-get": "openssh-client", dnf: "openssh-clients" },
    },
    { name: "systemd-analyze", packages: { default: "systemd" }, platform: "linux" },
    { name: "unshare", packages: { default: "util-linux" }, platform: "linux" },
    { name: "zsh" },
  ],
};

/** Each manager's commands. The packages go at the end of the last one. */
export const MANAGERS = {
  "apt-get": ["apt-get update", "apt-get install -y"],
  dnf: ["dnf install -y"],
  apk: ["apk add"],
  pacman: ["pacman -S --needed --noconfirm"],
  brew: ["brew install"],
};
