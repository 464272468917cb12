const plain = (name: string) => name.toLowerCase().replace(/[ .]/g, "-");

/** Pages call github.com/acme/shop "shop", and claude-opus-4-5 "Opus 4.5". */
export const IS_SHORT_FOR: Record<"project" | "branch" | "model", (typed: string, name: string) => boolean> = {
  project: (typed, name) => `/${plain(name).replaceAll("\\", "/")}`.endsWith(`/${plain(typed)}`),
  branch: () => false,
  model: (typed, name) => [plain(typed), `claude-${plain(typed)}`].includes(plain(name)),
};
