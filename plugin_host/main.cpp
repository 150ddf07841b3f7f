// The plugin host loads a robot's BehaviorTree.CPP plugins and runs their nodes, one request of the
// navigator's at a time. It decides nothing. The navigator starts it, and ends it.
#include <dlfcn.h>
#include <fcntl.h>

#include <cstdio>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "goals.hpp"
#include "ros.hpp"
#include "tree.hpp"

namespace btnav
{

class Host
{
public:
  void handle(std::string message)
  {
    Reader in{message};
    auto request = Request(in.number());
    auto tree_id = in.number(), uid = in.number();
    Reader values{in.take(in.number())};
    std::shared_ptr<Node> node;
    Node::running = nullptr;
    if (uid != 0) {
      Tree & tree = trees_.at(tree_id);
      tree.read_values(values);
      if (request == Request::create) {
        tree.nodes[uid] = std::make_shared<Node>(tree, uid);
      }
      (node = tree.nodes.at(uid))->enter();
    }
    if (request == Request::resume) {
      node->resume({in.number(), in.text()});
      return;
    }
    Fiber::start(
      [this, request, tree_id, node = node.get(), body = std::string(in.bytes)] {
        Reader in{body};
        Answer answer{};
        Reply kind = Reply::threw;
        try {
          answer = node ? run(request, *node, in) : run(request, tree_id, in);
          kind = Reply::done;
        } catch (const std::exception & error) {
          answer.text = error.what();
        } catch (...) {
          answer.text = "something that is no std::exception";
        }
        if (node) {
          node->reply(kind, answer.number, answer.text);
        } else {
          send(kind, Writer().number(answer.number).text(answer.text).text("").text(""));
        }
      });
  }

private:
  Answer run(Request request, Node & node, Reader & in)
  {
    if (request == Request::create) {
      node.create(factory_, in);
    } else if (request == Request::tick) {
      return {int64_t(node.tick(in)), ""};
    } else {
      node.halt();
    }
    return {};
  }

  Answer run(Request request, int64_t tree_id, Reader & in)
  {
    if (request == Request::load) {
      return {0, load(in.text())};
    } else if (request == Request::start) {
      ros_.emplace(in);
    } else if (request == Request::mirror) {
      mirror(trees_[tree_id] = Tree{tree_id, {}, {}, {}}, in);
    } else {
      trees_.erase(tree_id);
    }
    return {};
  }

  // load describes the nodes that the library adds.
  std::string load(const std::string & file)
  {
    void * library = dlopen(file.c_str(), RTLD_LAZY | RTLD_GLOBAL);
    if (!library) {
      throw std::runtime_error(dlerror());
    }
    if (void * other = dlopen(other_btcpp, RTLD_LAZY | RTLD_NOLOAD)) {
      dlclose(other);
      dlclose(library);
      throw std::runtime_error(std::string("it uses ") + other_btcpp + ", which this Nav2 does not");
    }
    auto register_nodes = reinterpret_cast<void (*)(BT::BehaviorTreeFactory &)>(dlsym(library, BT::PLUGIN_SYMBOL));
    if (!register_nodes) {
      throw std::runtime_error("it exports no BT_REGISTER_NODES; is BT_PLUGIN_EXPORT defined in its build?");
    }
    auto before = factory_.manifests();
    register_nodes(factory_);

    Writer nodes, enums;
    for (auto & [id, manifest] : factory_.manifests()) {
      if (before.count(id) == 0) {
        Writer ports;
        for (auto & [name, port] : manifest.ports) {
          auto type = type_of(port);
          ports.text(name).number(int64_t(port.direction())).text(type ? name_of(*type) : "");
          ports.text(default_of(port)).text(port.description());
        }
        nodes.text(id).text(BT::toStr(manifest.type)).text(ports.bytes);
      }
    }
    for (auto & [name, value] : enums_of(factory_)) {
      enums.text(name).number(value);
    }
    return Writer().text(nodes.bytes).text(enums.bytes).bytes;
  }

  void mirror(Tree & tree, Reader & in)
  {
    std::set<BT::Blackboard::Ptr> forwarding;
    for (Reader boards{in.take(in.number())}; boards.more(); ) {
      auto parent = boards.number();
      auto board = tree.boards.emplace_back(BT::Blackboard::create(parent < 0 ? nullptr : tree.boards.at(parent)));
      ros_.value().furnish(*board);
      if (boards.number()) {
        forwarding.insert(board);
      }
      for (Reader remaps{boards.take(boards.number())}; remaps.more(); ) {
        auto inner = remaps.text(), outer = remaps.text();
        board->addSubtreeRemapping(inner, outer);
      }
    }
    while (in.more()) {
      auto board = tree.boards.at(in.number());
      auto key = in.text();
      tree.slots.emplace_back(board, key);
      if (forwarding.count(board)) {
        board->createEntry(key, BT::PortInfo());  // or it would be the parent's
      }
    }
    for (auto & board : forwarding) {
      board->enableAutoRemapping(true);
    }
    tree.changed_values();
  }

  BT::BehaviorTreeFactory factory_;
  std::optional<Ros> ros_;
  std::map<int64_t, Tree> trees_;
};

}  // namespace btnav

int main(int argc, char ** argv)
{
  using namespace btnav;
  if (argc != 2 || argv[1] != std::to_string(protocol)) {
    std::fputs("This program is for the navigator of the same release to start.\n", stderr);
    return 2;
  }
  for (int socket : {main_socket, thread_socket}) {
    fcntl(socket, F_SETFD, FD_CLOEXEC);
  }
  std::setvbuf(stdout, nullptr, _IOLBF, 0);  // what a plugin printed must survive its crash
  Host host;
  for (std::string message; receive(main_socket, message); ) {
    host.handle(std::move(message));
  }
}
