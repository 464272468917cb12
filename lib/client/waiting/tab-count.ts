function iconWith(count: number): string {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><rect width="24" height="24" rx="6" fill="#e5b143"/><text x="12" y="18" text-anchor="middle" font-family="sans-serif" font-size="17" font-weight="bold" fill="#1a1d23">${count > 9 ? "9+" : count}</text></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** Shows a count in the tab's title and icon, until the returned function is called. */
export function showCountInTab(count: number): () => void {
  const [prefix, icon] = [`(${count}) `, iconWith(count)];
  const plainIcons = new Map<HTMLLinkElement, string>();
  let shownTitle: string | undefined;

  function show(): void {
    if (document.title && document.title !== shownTitle) {
      document.title = prefix + document.title;
      shownTitle = document.title;
    }
    for (const link of document.querySelectorAll<HTMLLinkElement>("link[rel=icon]")) {
      if (link.href === icon) continue;
      plainIcons.set(link, link.getAttribute("href") ?? "");
      link.href = icon;
    }
  }

  // Each page sets its own title and icon, which Next may put anywhere in the document.
  const observer = new MutationObserver(show);
  observer.observe(document.documentElement, { subtree: true, childList: true, characterData: true });
  show();
  return () => {
    observer.disconnect();
    if (document.title === shownTitle) document.title = document.title.slice(prefix.length);
    for (const [link, href] of plainIcons) link.setAttribute("href", href);
  };
}
