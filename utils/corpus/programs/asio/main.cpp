// A line-based key-value server and its clients, joined by socket pairs inside
// one process.
#include <asio.hpp>

#include <csignal>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

using Socket = asio::local::stream_protocol::socket;
using Reply = std::function<void(std::string)>;
using Command = std::function<void(std::istream &, Reply)>;
using Commands = std::map<std::string, Command>;

static std::string word(std::istream &in) {
  std::string text;
  in >> text;
  return text;
}

class Connection : public std::enable_shared_from_this<Connection> {
public:
  Connection(Socket socket, const Commands &commands)
      : socket_(std::move(socket)), commands_(commands) {}

  void read() {
    asio::async_read_until(
        socket_, input_, '\n',
        [self = shared_from_this()](asio::error_code error, size_t) {
          if (!error)
            self->dispatch();
        });
  }

private:
  void dispatch() {
    std::string line;
    std::istream stream(&input_);
    std::getline(stream, line);
    std::istringstream words(line);
    Reply reply = [self = shared_from_this()](std::string text) {
      self->write(text + "\n");
    };
    auto command = commands_.find(word(words));
    if (command == commands_.end())
      return reply("unknown");
    command->second(words, reply);
  }

  void write(std::string text) {
    output_ = std::move(text);
    asio::async_write(
        socket_, asio::buffer(output_),
        [self = shared_from_this()](asio::error_code error, size_t) {
          if (!error)
            self->read();
        });
  }

  Socket socket_;
  const Commands &commands_;
  asio::streambuf input_;
  std::string output_;
};

// Sends each request in turn and counts the replies that are the expected ones.
struct Client : asio::coroutine {
  using Script = std::vector<std::pair<std::string, std::string>>;
  struct State {
    Socket socket;
    Script script;
    int &correct;
    size_t step = 0;
    std::string input = {};
  };
  std::shared_ptr<State> s;

  void operator()(asio::error_code error = {}, size_t size = 0) {
    if (error)
      return;
    ASIO_CORO_REENTER(this) {
      for (; s->step < s->script.size(); s->step++) {
        ASIO_CORO_YIELD asio::async_write(
            s->socket, asio::buffer(s->script[s->step].first), *this);
        ASIO_CORO_YIELD asio::async_read_until(
            s->socket, asio::dynamic_buffer(s->input), '\n', *this);
        s->correct += s->input.substr(0, size - 1) == s->script[s->step].second;
        s->input.erase(0, size);
      }
    }
  }
};

int main() {
  asio::io_context io;
  asio::thread_pool pool(1);
  asio::any_io_executor strand = asio::make_strand(io);
  std::map<std::string, std::string> store;

  Commands commands;
  commands["set"] = [&](std::istream &in, Reply reply) {
    std::string key = word(in);
    store[key] = word(in);
    reply("ok");
  };
  commands["get"] = [&](std::istream &in, Reply reply) {
    asio::defer(strand, std::bind(reply, store[word(in)]));
  };
  commands["sleep"] = [&](std::istream &, Reply reply) {
    auto timer = std::make_shared<asio::steady_timer>(
        strand, std::chrono::milliseconds(2));
    timer->async_wait([timer, reply](asio::error_code) { reply("awake"); });
  };
  commands["cancel"] = [&](std::istream &, Reply reply) {
    auto timer =
        std::make_shared<asio::system_timer>(io, std::chrono::hours(1));
    auto cancel = std::make_shared<asio::cancellation_signal>();
    timer->async_wait(asio::bind_cancellation_slot(
        cancel->slot(), [timer, cancel, reply](asio::error_code error) {
          reply(error == asio::error::operation_aborted ? "cancelled"
                                                        : error.message());
        }));
    cancel->emit(asio::cancellation_type::all);
  };
  commands["reverse"] = [&](std::istream &in, Reply reply) {
    auto home = asio::prefer(strand, asio::execution::outstanding_work.tracked);
    asio::post(pool, [home, reply, text = word(in)] {
      asio::dispatch(home,
                     std::bind(reply, std::string(text.rbegin(), text.rend())));
    });
  };

  int correct = 0, expected = 0;
  for (int i = 0; i < 4; i++) {
    Socket server(strand), client(io);
    asio::local::connect_pair(server, client);
    std::make_shared<Connection>(std::move(server), commands)->read();
    std::string key = "key" + std::to_string(i);
    Client::Script script = {{"set " + key + " value\n", "ok"},
                             {"get " + key + "\n", "value"},
                             {"sleep\n", "awake"},
                             {"cancel\n", "cancelled"},
                             {"reverse abc\n", "cba"},
                             {"help\n", "unknown"}};
    expected += script.size();
    Client{{},
           std::make_shared<Client::State>(
               Client::State{std::move(client), script, correct})}();
  }

  asio::signal_set signals(io, SIGUSR1);
  signals.async_wait(
      [&](asio::error_code, int number) { correct += number == SIGUSR1; });
  asio::post(io, [] { std::raise(SIGUSR1); });
  io.run();

  correct += asio::post(pool, asio::use_future([] { return 42; })).get() == 42;
  pool.join();
  expected += 2;
  std::cout << correct << " of " << expected << " correct\n";
  return correct != expected;
}
