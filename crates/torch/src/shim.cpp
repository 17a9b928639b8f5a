// The calls into libtorch that tch's bindings leave out.

#include <ATen/ops/_fused_adamw.h>

#include <cstring>
#include <vector>

namespace {

std::vector<at::Tensor> gather(const at::Tensor* const* tensors, size_t count) {
  std::vector<at::Tensor> list;
  for (size_t index = 0; index < count; ++index) list.push_back(*tensors[index]);
  return list;
}

}  // namespace

// `tensors` holds `count` weights, then as many gradients, means and variances.
// Returns null, or a message for the caller to free.
extern "C" char* dateline_adamw(const at::Tensor* const* tensors, size_t count,
                                const at::Tensor* step, const at::Tensor* divisor, double rate,
                                double beta1, double beta2, double decay, double epsilon) {
  try {
    at::_fused_adamw_(gather(tensors, count), gather(tensors + count, count),
                      gather(tensors + 2 * count, count), gather(tensors + 3 * count, count), {},
                      std::vector<at::Tensor>(count, *step), rate, beta1, beta2, decay, epsilon,
                      /*amsgrad=*/false, /*maximize=*/false, *divisor);
    return nullptr;
  } catch (const std::exception& error) {
    return strdup(error.what());
  }
}

// The tensor must be defined.
extern "C" void dateline_clear_gradient(const at::Tensor* tensor) { tensor->mutable_grad().reset(); }
