/*
 * The forward pass of src/maze/agent/network.ts as a Node addon. The C compiler vectorises it, which
 * makes training several times as fast. Training builds it; the package never uses it.
 *
 * bind(weights, sizes, signal) takes a Float32Array, an Int32Array and a Float32Array, which the
 * caller must keep alive. It returns a function that replaces the inputs in `signal` with the outputs.
 */
#include <node_api.h>
#include <stdlib.h>
#include <string.h>

#define BLOCK 32
#define WIDEST 256

typedef float Lanes __attribute__((vector_size(32), aligned(4)));

typedef struct {
  /* For each layer, a row for each input and then the biases, each row padded to whole blocks. */
  float *weights;
  /* The number of inputs, and then of each layer's outputs. */
  int *sizes;
  size_t count;
  float *signal;
} Network;

static napi_value apply(napi_env env, napi_callback_info info) {
  Network *network;
  napi_get_cb_info(env, info, NULL, NULL, NULL, (void **)&network);
  const float *weights = network->weights;
  float *signal = network->signal;
  for (size_t depth = 0; depth + 1 < network->count; depth++) {
    int inputs = network->sizes[depth];
    int width = (network->sizes[depth + 1] + BLOCK - 1) / BLOCK * BLOCK;
    int rows[WIDEST + 1], count = 0;
    float values[WIDEST + 1];
    for (int input = 0; input < inputs; input++) {
      rows[count] = input * width;
      values[count] = signal[input];
      count += depth > 0 ? signal[input] > 0 : signal[input] != 0;
    }
    rows[count] = inputs * width;
    values[count++] = 1;
    for (int first = 0; first < width; first += BLOCK) {
      Lanes sums[BLOCK / 8] = {0};
      for (int index = 0; index < count; index++) {
        const Lanes *row = (const Lanes *)(weights + rows[index] + first);
        for (int lane = 0; lane < BLOCK / 8; lane++) sums[lane] += values[index] * row[lane];
      }
      memcpy(signal + first, sums, sizeof sums);
    }
    weights += (inputs + 1) * width;
  }
  return NULL;
}

static void release(napi_env env, void *network, void *hint) { free(network); }

static napi_value bind(napi_env env, napi_callback_info info) {
  size_t count = 3;
  napi_value arrays[3], function;
  napi_get_cb_info(env, info, &count, arrays, NULL, NULL);
  Network *network = malloc(sizeof *network);
  napi_get_typedarray_info(env, arrays[0], NULL, NULL, (void **)&network->weights, NULL, NULL);
  napi_get_typedarray_info(env, arrays[1], NULL, &network->count, (void **)&network->sizes, NULL, NULL);
  napi_get_typedarray_info(env, arrays[2], NULL, NULL, (void **)&network->signal, NULL, NULL);
  napi_create_function(env, "apply", NAPI_AUTO_LENGTH, apply, network, &function);
  napi_add_finalizer(env, function, network, release, NULL, NULL);
  return function;
}

NAPI_MODULE_INIT() {
  napi_value function;
  napi_create_function(env, "bind", NAPI_AUTO_LENGTH, bind, NULL, &function);
  return function;
}
