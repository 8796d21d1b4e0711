# Chromium and its driver, for the console.
command -v chromium >/dev/null || install_debian chromium fonts-dejavu-core
[ -d browser/node_modules/playwright-core ] || npm install --silent --ignore-scripts --prefix "$TOOLS/browser" playwright-core@1.64.1
ln -sf "$(command -v chromium)" browser/chromium
