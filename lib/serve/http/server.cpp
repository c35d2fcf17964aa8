// The only file that includes Boost, whose headers take long to compile.
#include "serve/http/server.hpp"

#include <fmt/format.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <chrono>

#include "base/core/error.hpp"
#include "base/core/limits.hpp"
#include "base/core/text.hpp"
#include "base/json/writer.hpp"
#include "base/system/interrupt.hpp"
#include "base/system/listener.hpp"
#include "serve/http/guard.hpp"

namespace gridcast::internal {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Clock = std::chrono::steady_clock;
using Failure = boost::system::error_code;
using Tcp = asio::ip::tcp;
using Socket = asio::basic_stream_socket<Tcp, asio::io_context::executor_type>;

constexpr auto kTimeBetweenLooks = std::chrono::milliseconds(100);
constexpr auto kLongestWait = std::chrono::seconds(30);
constexpr std::size_t kMostConnections = 128;
constexpr std::string_view kChanges = "changes/";
constexpr std::string_view kTextType = "text/plain; charset=utf-8";

/// A page can load nothing from elsewhere, and no other page can put it in a frame.
constexpr const char* kPagePolicy =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'";

}  // namespace

/// Reads a request, answers it, and only then reads the next.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Socket socket, Site& site, const Guard& guard)
      : socket_(std::move(socket)), site_(site), guard_(guard) {}

  void readHead() {
    response_ = {};
    parser_.emplace();
    parser_->header_limit(limits::kRequestHeadBytes);
    parser_->body_limit(limits::kRequestBodyBytes);
    http::async_read_header(socket_, input_, *parser_, then(&Connection::checkHead));
  }

  [[nodiscard]] Clock::time_point lastRequest() const { return lastRequest_; }
  [[nodiscard]] bool isOpen() const { return socket_.is_open(); }
  [[nodiscard]] bool awaitsChange() const { return knownEdition_.has_value(); }

  void offer(const Edition& edition) {
    if (edition.number == knownEdition_ && Clock::now() < lastRequest_ + kLongestWait) return;
    knownEdition_.reset();
    const Json json = Json::object({{"number", edition.number}, {"problem", edition.problem}});
    respond(http::status::ok, {kJsonType, json.line()});
  }

  void close() {
    Failure ignored;
    socket_.close(ignored);
  }

 private:
  /// One type for every step, so that the library's templates are compiled once.
  struct Continuation {
    std::shared_ptr<Connection> connection;
    void (Connection::*step)();

    void operator()(Failure failure, std::size_t /*bytes*/) const {
      if (!connection->isOpen()) return;
      if (failure) return connection->giveUp(failure);
      std::invoke(step, *connection);
    }
  };

  Continuation then(void (Connection::*step)()) { return {shared_from_this(), step}; }

  void giveUp(Failure failure) {
    const bool isOfHttp = failure.category() == make_error_code(http::error::bad_method).category();
    if (!isOfHttp || failure == http::error::end_of_stream) return close();
    refuse(http::status::bad_request, "this request cannot be read: " + failure.message());
  }

  [[nodiscard]] RequestClaims claims() const {
    const auto& request = parser_->get();
    RequestClaims claims{std::string(request.target())};
    for (const auto& field : request) {
      if (field.name() == http::field::host) claims.hosts.emplace_back(field.value());
      if (field.name() == http::field::origin) claims.origins.emplace_back(field.value());
    }
    return claims;
  }

  void checkHead() {
    if (const auto objection = guard_.objectionTo(claims()))
      return refuse(http::status::forbidden, *objection);
    lastRequest_ = Clock::now();
    // Some versions of the library forget the limit when the head is read by itself.
    if (parser_->content_length().value_or(0) > limits::kRequestBodyBytes)
      return giveUp(http::error::body_limit);
    http::async_read(socket_, input_, *parser_, then(&Connection::answer));
  }

  void answer() {
    try {
      route(parser_->get());
    } catch (const Error& error) {
      refuse(http::status::bad_request, error.what());
    } catch (const std::exception& error) {
      refuse(http::status::internal_server_error, error.what());
    }
  }

  void route(const http::request<http::string_body>& request) {
    const std::string name = guard_.nameIn(std::string(request.target()));
    const bool isPost = request.method() == http::verb::post;
    if (!isPost && request.method() != http::verb::get) throw Error("expected GET or POST");
    if (!isPost && name.starts_with(kChanges)) {
      knownEdition_ = parseNumber<int>(std::string_view(name).substr(kChanges.size()));
      if (knownEdition_) return offer(site_.edition());
    }
    std::optional<Content> content = isPost ? site_.post(name, request.body()) : site_.get(name);
    if (!content) return refuse(http::status::not_found, "there is nothing at this address");
    respond(http::status::ok, *std::move(content));
  }

  void refuse(http::status status, std::string_view reason) {
    knownEdition_.reset();
    respond(status, {kTextType, printable(reason) + '\n'});
  }

  void respond(http::status status, Content content) {
    constexpr unsigned kHttp11 = 11;
    const bool goesOn = status == http::status::ok && parser_->keep_alive();
    response_ = {status, kHttp11, std::move(content.bytes)};
    response_.set(http::field::content_type, std::string(content.type));
    response_.set(http::field::cache_control, "no-store");
    response_.set("Content-Security-Policy", kPagePolicy);
    response_.set("Cross-Origin-Resource-Policy", "same-origin");
    response_.set("Referrer-Policy", "same-origin");
    response_.set("X-Content-Type-Options", "nosniff");
    response_.keep_alive(goesOn);
    response_.prepare_payload();
    http::async_write(socket_, response_, then(goesOn ? &Connection::readHead : &Connection::end));
  }

  void end() {
    Failure ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
    discardInput();
  }

  /// Closing with input unread would reset the connection, and the client would lose the answer.
  void discardInput() {
    input_.clear();
    socket_.async_read_some(input_.prepare(limits::kRequestHeadBytes),
                            then(&Connection::discardInput));
  }

  Socket socket_;
  Site& site_;
  const Guard& guard_;
  boost::beast::flat_buffer input_{4 * limits::kRequestHeadBytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
  std::optional<int> knownEdition_;
  Clock::time_point lastRequest_;  ///< Only one that passed the guard counts.
};

class Server::Listener {
 public:
  Listener(Site& site, int port) : site_(site) {
    Failure failure;
    acceptor_.open(Tcp::v4(), failure);
    if (!failure) prepareListener(static_cast<int>(acceptor_.native_handle()));
    if (!failure)
      acceptor_.bind({asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port)}, failure);
    if (!failure) acceptor_.listen(Socket::max_listen_connections, failure);
    if (failure) {
      throw Error(
          fmt::format("cannot listen on port {} of 127.0.0.1: {}", port,
                      failure == asio::error::address_in_use
                          ? "it is taken; choose another, or leave out --port for a free one"
                          : failure.message()));
    }
  }

  [[nodiscard]] std::string address() const {
    return fmt::format("http://127.0.0.1:{}{}", acceptor_.local_endpoint().port(), guard_.root());
  }

  void run() {
    const auto keepsWaiting = asio::make_work_guard(events_);
    while (!isInterrupted()) {
      if (!isAccepting_) accept();
      events_.run_for(kTimeBetweenLooks);
      tellOfChanges();
    }
  }

 private:
  /// After a failure, as when no descriptor is left, it waits for the next look.
  void accept() {
    isAccepting_ = true;
    acceptor_.async_accept([this](Failure failure, Socket socket) {
      isAccepting_ = false;
      if (failure) return;
      socket.set_option(Tcp::no_delay(true), failure);
      makeRoom();
      connections_.push_back(std::make_shared<Connection>(std::move(socket), site_, guard_));
      connections_.back()->readHead();
      accept();
    });
  }

  /// Connections that never showed the token go first, so they cannot crowd out the page.
  void makeRoom() {
    forgetClosed();
    if (connections_.size() < kMostConnections) return;
    const auto isOlder = [](const auto& a, const auto& b) {
      return a->lastRequest() < b->lastRequest();
    };
    (*std::min_element(connections_.begin(), connections_.end(), isOlder))->close();
  }

  void forgetClosed() {
    std::erase_if(connections_, [](const auto& connection) { return !connection->isOpen(); });
  }

  void tellOfChanges() {
    forgetClosed();
    std::optional<Edition> edition;
    for (const auto& connection : connections_) {
      if (!connection->awaitsChange()) continue;
      if (!edition) edition = site_.edition();
      connection->offer(*edition);
    }
  }

  Site& site_;
  Guard guard_;
  asio::io_context events_{1};
  asio::basic_socket_acceptor<Tcp, asio::io_context::executor_type> acceptor_{events_};
  std::vector<std::shared_ptr<Connection>> connections_;
  bool isAccepting_ = false;
};

Server::Server(Site& site, int port) : listener_(std::make_unique<Listener>(site, port)) {}
Server::~Server() = default;

std::string Server::address() const { return listener_->address(); }

void Server::run() { listener_->run(); }

}  // namespace gridcast::internal
