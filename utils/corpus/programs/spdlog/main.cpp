// relog: replays lines of the form "LEVEL message" through the chosen log
// sinks.
#include <CLI/CLI.hpp>
#include <fmt/chrono.h>
#include <fmt/ranges.h>
#include <spdlog/async.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/daily_file_sink.h>
#include <spdlog/sinks/dup_filter_sink.h>
#include <spdlog/sinks/null_sink.h>
#include <spdlog/sinks/ringbuffer_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <fstream>
#include <iostream>

namespace sinks = spdlog::sinks;

// The pattern flag %*: the length of the message.
struct LengthFlag : spdlog::custom_flag_formatter {
  void format(const spdlog::details::log_msg &message, const std::tm &,
              spdlog::memory_buf_t &out) override {
    fmt::format_to(std::back_inserter(out), "{:#x}", message.payload.size());
  }
  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<LengthFlag>();
  }
};

int main(int argc, char **argv) {
  std::string input, pattern = "%+";
  std::vector<std::string> sink_names;
  size_t backtrace = 0, rotate_at = 4096, width = 16;
  int level = spdlog::level::info, verbosity = 0;
  bool async = false;

  spdlog::file_event_handlers events;
  events.after_open = [](const std::string &, std::FILE *file) {
    std::fputs("# start\n", file);
  };
  events.before_close = [](const std::string &, std::FILE *file) {
    std::fputs("# end\n", file);
  };
  std::map<std::string, std::function<spdlog::sink_ptr()>> factories = {
      {"console", [] { return std::make_shared<sinks::stdout_sink_mt>(); }},
      {"color",
       [] {
         return std::make_shared<sinks::stdout_color_sink_mt>(
             spdlog::color_mode::always);
       }},
      {"file",
       [&] {
         return std::make_shared<sinks::basic_file_sink_mt>("file.log", true,
                                                            events);
       }},
      {"rotating",
       [&] {
         return std::make_shared<sinks::rotating_file_sink_mt>("rotating.log",
                                                               rotate_at, 3);
       }},
      {"daily",
       [] {
         return std::make_shared<sinks::daily_file_sink_st>("daily.log", 0, 0);
       }},
      {"ring", [] { return std::make_shared<sinks::ringbuffer_sink_mt>(8); }},
      {"null", [] { return std::make_shared<sinks::null_sink_st>(); }},
      {"unique", [] {
         auto sink =
             std::make_shared<sinks::dup_filter_sink_st>(std::chrono::hours(1));
         sink->add_sink(
             std::make_shared<sinks::basic_file_sink_st>("unique.log"));
         return sink;
       }}};
  std::map<std::string, int> levels = {
      {"trace", 0}, {"debug", 1}, {"info", 2}, {"warn", 3}};

  CLI::App app("Replays and inspects logs");
  app.require_subcommand(1);
  app.set_help_all_flag("--help-all");
  app.set_version_flag("--version", "relog 1.0");
  app.set_config("--config");
  app.add_option("--level", level)
      ->transform(CLI::CheckedTransformer(levels, CLI::ignore_case));
  app.add_option("--pattern", pattern)->capture_default_str();
  app.add_option("--backtrace", backtrace)->check(CLI::NonNegativeNumber);
  app.add_flag("--async", async);
  app.add_flag_function("-v", [&](std::int64_t count) { verbosity = count; });

  CLI::App *replay = app.add_subcommand("replay", "Send a log to sinks");
  replay->add_option("input", input)->required()->check(CLI::ExistingFile);
  replay->add_option("--sink", sink_names)
      ->delimiter(',')
      ->check(CLI::IsMember(factories));
  replay->add_option("--rotate-at", rotate_at)
      ->transform(CLI::AsSizeValue(false));
  replay->callback([&] {
    std::vector<spdlog::sink_ptr> chosen;
    for (auto &name : sink_names)
      chosen.push_back(factories.at(name)());
    auto logger =
        std::make_shared<spdlog::logger>("relog", chosen.begin(), chosen.end());
    if (async) {
      spdlog::init_thread_pool(1024, 1);
      logger = std::make_shared<spdlog::async_logger>(
          "relog", chosen.begin(), chosen.end(), spdlog::thread_pool());
    }
    spdlog::register_logger(logger);
    auto formatter = std::make_unique<spdlog::pattern_formatter>();
    formatter->add_flag<LengthFlag>('*').set_pattern(pattern);
    spdlog::set_formatter(std::move(formatter));
    logger->set_level(
        spdlog::level::level_enum(std::max(0, level - verbosity)));
    logger->set_error_handler(
        [](const std::string &why) { std::cout << why << '\n'; });
    if (backtrace)
      logger->enable_backtrace(backtrace);

    std::ifstream file(input);
    std::string text;
    for (int severity; file >> severity && std::getline(file, text);)
      logger->log({__FILE__, __LINE__, "replay"},
                  spdlog::level::level_enum(severity), text);
    logger->warn("sinks {} after {} ({:.2f}%)", sink_names,
                 std::chrono::seconds(3), 99.5);
    logger->warn(fmt::runtime("malformed {:d}"), "format");
    logger->dump_backtrace();
    spdlog::apply_all([](std::shared_ptr<spdlog::logger> each) {
      each->clone("copy")->flush();
    });
    spdlog::shutdown();
  });

  CLI::App *dump = app.add_subcommand("dump", "Print a log in hexadecimal");
  dump->add_option("input", input)->required()->check(CLI::ExistingFile);
  dump->add_option("--width", width)
      ->check(CLI::Range(1, 64) & CLI::PositiveNumber);
  dump->callback([&] {
    std::ifstream file(input);
    for (std::vector<char> row(width); file.read(row.data(), width);)
      spdlog::info("{:02x}", fmt::join(row, " "));
  });

  app.add_subcommand("save", "Print the options as a config file")
      ->callback([&] { std::cout << app.config_to_str(true, true); });
  CLI11_PARSE(app, argc, argv);
}
