#include "serving.hpp"

#include "base/system/interrupt.hpp"
#include "base/system/process.hpp"
#include "console.hpp"
#include "parameters.hpp"
#include "serve/http/server.hpp"

namespace gridcast::internal::cli {

void PageServing::declare(Parameters& parameters) {
  parameters.push_back(
      {"--port", "N", "Listen on this port of 127.0.0.1 (default: a free one)",
       [this](const std::string& value) { port_ = parseInteger(value, 0, UINT16_MAX); }});
  parameters.push_back(
      flag("--no-open", "Only print the address; start no browser", leavesBrowser_));
}

Exit PageServing::serve(Site& site) const {
  Server server(site, port_);
  deferInterrupts();
  printOut(server.address() + '\n');
  if (isTerminal(StandardStream::Error)) printNote("open that address in a browser; Ctrl-C ends");
  try {
    if (!leavesBrowser_) openInBrowser(server.address());
  } catch (const Error& error) {
    printWarning(error.what() + std::string("; open the address yourself"));
  }
  server.run();
  forgetInterrupt();
  return Exit::Success;
}

}  // namespace gridcast::internal::cli
