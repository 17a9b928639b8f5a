// The calls into libtorch that tch's bindings leave out.
// Each that can fail returns null, or a message that lasts until this thread's next failure.

#include <ATen/Parallel.h>
#include <ATen/TensorIterator.h>
#include <ATen/ops/_flash_attention_forward.h>
#include <ATen/ops/_fused_adamw.h>
#include <ATen/ops/empty.h>
#include <torch/csrc/autograd/functions/utils.h>

#include <stdexcept>
#include <string>
#include <vector>

// libtorch exports this without its header. `_int_mm` calls it only where there is AVX-512 VNNI.
namespace at::native {
TORCH_API void mkldnn_matmul_i8i8i32(const Tensor& left, const Tensor& right, const Tensor& out);
}

namespace {

using Tensors = std::vector<at::Tensor>;

Tensors gather(const at::Tensor* const* tensors, size_t count) {
  Tensors list;
  for (size_t index = 0; index < count; ++index) list.push_back(*tensors[index]);
  return list;
}

template <typename Work>
const char* guarded(Work work) {
  thread_local std::string message;
  try {
    work();
    return nullptr;
  } catch (const std::exception& error) {
    message = error.what();
    return message.c_str();
  }
}

// A step of the backward pass that the caller computes.
struct Foreign : torch::autograd::Node {
  using Backward = const char* (*)(void*, const at::Tensor*, at::Tensor**);
  std::shared_ptr<void> state;
  Backward backward;

  Tensors apply(Tensors&& gradients) override {
    Tensors results(num_outputs());
    if (!gradients[0].defined()) return results;
    if (!state) throw std::runtime_error("a backward pass was made twice");
    std::vector<at::Tensor*> places;
    for (auto& result : results) places.push_back(&result);
    if (auto error = backward(state.get(), &gradients[0], places.data())) {
      throw std::runtime_error(error);
    }
    return results;
  }

  void release_variables() override { state.reset(); }
};

}  // namespace

extern "C" {

// `tensors` holds `count` weights, then as many gradients, means and variances.
const char* dateline_adamw(const at::Tensor* const* tensors, size_t count, const at::Tensor* step,
                           const at::Tensor* divisor, double rate, double beta1, double beta2,
                           double decay, double epsilon) {
  return guarded([&] {
    at::_fused_adamw_(gather(tensors, count), gather(tensors + count, count),
                      gather(tensors + 2 * count, count), gather(tensors + 3 * count, count), {},
                      Tensors(count, *step), rate, beta1, beta2, decay, epsilon,
                      /*amsgrad=*/false, /*maximize=*/false, *divisor);
  });
}

// The tensor must be defined.
void dateline_clear_gradient(const at::Tensor* tensor) { tensor->mutable_grad().reset(); }

void dateline_assign(at::Tensor* place, const at::Tensor* value) { *place = *value; }

const char* dateline_multiply_bytes(const at::Tensor* left, const at::Tensor* right,
                                    const at::Tensor* out) {
  return guarded([&] { at::native::mkldnn_matmul_i8i8i32(*left, *right, *out); });
}

// `parts` holds the queries, keys and values.
const char* dateline_flash_attention(const at::Tensor* const* parts, const at::Tensor* bounds,
                                     int64_t longest, double dropout, at::Tensor* out) {
  return guarded([&] {
    *out = std::get<0>(at::_flash_attention_forward(*parts[0], *parts[1], *parts[2], *bounds,
                                                    *bounds, longest, longest, dropout,
                                                    /*is_causal=*/false, false));
  });
}

// An iterator's loop reaches libtorch's own threads without compiling this file for OpenMP.
const char* dateline_on_each_thread(void (*work)(const void*), const void* state) {
  return guarded([&] {
    auto seats = at::empty({at::get_num_threads()}, at::kByte);
    auto loop = [&](char**, const int64_t*, int64_t, int64_t) { work(state); };
    at::TensorIteratorConfig().add_const_input(seats).build().for_each(loop, /*grain_size=*/1);
  });
}

// Takes `state` over, and passes it to `release` when the backward pass no longer needs it.
const char* dateline_attach(const at::Tensor* output, const at::Tensor* const* inputs, size_t count,
                            void* state, Foreign::Backward backward, void (*release)(void*)) {
  return guarded([&] {
    std::shared_ptr<void> owned(state, release);
    auto sources = gather(inputs, count);
    if (!torch::autograd::compute_requires_grad(at::TensorList(sources))) return;
    std::shared_ptr<Foreign> node(new Foreign(), torch::autograd::deleteNode);
    node->state = owned;
    node->backward = backward;
    node->set_next_edges(torch::autograd::collect_next_edges(sources));
    torch::autograd::set_history(*output, node);
  });
}

}  // extern "C"
