-- A mix of what scripts do: calls, arithmetic, tables, strings, closures, coroutines and errors.
local scale = ...

local seed = 1
local function random(limit)
  seed = (seed * 1103515245 + 12345) % 2147483648
  return (seed >> 8) % limit + 1
end

local function fibonacci(n)
  if n < 2 then return n end
  return fibonacci(n - 1) + fibonacci(n - 2)
end

local function primes_below(limit)
  local composite, count = {}, 0
  for n = 1, limit do composite[n] = false end
  for n = 2, limit do
    if not composite[n] then
      count = count + 1
      for multiple = n * n, limit, n do composite[multiple] = true end
    end
  end
  return count
end

local function mandelbrot(size)
  local inside = 0
  for row = 1, size do
    for column = 1, size do
      local a, b, x, y, steps = 3 * column / size - 2, 2 * row / size - 1, 0.0, 0.0, 0
      while steps < 50 and x * x + y * y < 4 do x, y, steps = x * x - y * y + a, 2 * x * y + b, steps + 1 end
      if steps == 50 then inside = inside + 1 end
    end
  end
  return inside
end

local Tree = {}
Tree.__index = Tree
function Tree.new(depth)
  if depth == 0 then return setmetatable({}, Tree) end
  return setmetatable({left = Tree.new(depth - 1), right = Tree.new(depth - 1)}, Tree)
end
function Tree:size()
  return self.left and 1 + self.left:size() + self.right:size() or 1
end

local function median(count)
  local numbers = {}
  for i = 1, count do numbers[i] = random(1000000) end
  table.sort(numbers, function(a, b) return a < b end)
  return numbers[count // 2]
end

local function distinct_words(count)
  local words, seen, distinct = {}, {}, 0
  for i = 1, count do words[i] = string.format("w%x%s", random(5000), ("z"):rep(random(4))) end
  for word in table.concat(words, " "):gsub("z+", string.upper):gmatch("%w+") do
    if not seen[word] then seen[word], distinct = true, distinct + 1 end
  end
  return distinct
end

local function caught_in_coroutine(count)
  local caught = 0
  for n in coroutine.wrap(function() for i = 1, count do coroutine.yield(i) end end) do
    if not pcall(function() if n % 3 == 0 then error({n}) end end) then caught = caught + 1 end
  end
  return caught
end

for round = 1, scale do
  local compiled = load(("return %d << 40, 2^%d / 3"):format(round, round))
  print(fibonacci(25), primes_below(200000), mandelbrot(150), Tree.new(15):size(), median(20000),
    distinct_words(15000), caught_in_coroutine(20000), compiled())
end
