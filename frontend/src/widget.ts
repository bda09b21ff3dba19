/** The anywidget entry point. */

import { html } from "./dom";
import { KernelHost, type Link, type Model } from "./kernel";
import { mountShell } from "./shell";
import { hideSnapshot, keepSnapshotsSaved } from "./snapshot";

const LINK_TEXT: Record<Exclude<Link, "fault">, string> = {
  ready: "",
  busy: "Waiting for the kernel. These numbers may be out of date.",
  silent: "The kernel is busy or has stopped, so these numbers may be out of date.",
  lost: "The kernel is gone, so these numbers no longer update. Run the cell again.",
};

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const removal = new AbortController();
  const root = html("div", { class: "bnw", tabindex: -1, "data-link": "ready" });
  const banner = html("div", { class: "bnw-link-banner", role: "alert" });
  const host = new KernelHost(model, removal.signal, root, (reported, reason) => {
    const stale = reported === "ready" && (model.get("_stale") as string);
    const link = stale ? "stale" : reported;
    const detail = stale || reason;
    root.dataset.link = link;
    banner.textContent = link === "fault" || link === "stale" ? (detail ?? "") : LINK_TEXT[link];
  });
  const resize = () => {
    const height = model.get("height");
    root.style.setProperty("--bnw-height", height ? `${height}px` : "");
  };
  host.listen("change:height", resize);
  resize();
  el.classList.add("bnw-holder");
  el.append(root);
  mountShell(root, host);
  root.append(banner);
  hideSnapshot(model, el, removal.signal);
  keepSnapshotsSaved(model);
  return () => removal.abort();
}

export default { render };
