# frozen_string_literal: true

# Prints the calls that a project makes while it runs: ruby_calls.rb ROOT STATEMENT...
#
# Ruby has no compiler to ask, so the statements are run at ROOT under a TracePoint. A site's
# targets are the methods that it was seen to run. A call on `self` may run an override, so the
# method that the class around it has is accepted too. Sites that never ran, and operators, are
# left out; so are methods that are generated from strings, which have no line of their own.

require "json"
require "ripper"
require "set"

ROOT = File.join(File.realpath(ARGV.shift), "")

# `within` is the name and the line of the `def` around it.
Site = Struct.new(:shape, :on_self, :within, :seen)

# The calls that one file spells out, by line and then by the name of the method.
class Sites
  attr_reader :lines

  def initialize(path)
    @lines = {}
    visit(Ripper.sexp(File.read(path, encoding: "UTF-8")), nil)
  end

  private

  def visit(node, within)
    return unless node.is_a?(Array)

    case node
    in [:def, [_, name, [line, _]], *] then within = [name.to_sym, line]
    in [:defs, _, _, [_, name, [line, _]], *] then within = [name.to_sym, line]
    in [:vcall | :fcall | :command, token, *] then add(token, "", "plain", true, within)
    in [:call | :command_call, receiver, _, token, *] then add(token, "", "member", self?(receiver), within)
    in [:field, receiver, _, token]
      ["", "="].each { |suffix| add(token, suffix, "member", self?(receiver), within) }
    else nil
    end
    node.each { |child| visit(child, within) }
  end

  def self?(node)
    case node
    in [:var_ref, [:@kw, "self", _]] then true
    in [:call, receiver, _, [:@ident, "class", _]] then self?(receiver)
    else false
    end
  end

  def add(token, suffix, shape, on_self, within)
    return unless token in [:@ident | :@const, name, [line, _]]

    (@lines[line] ||= {})[:"#{name}#{suffix}"] ||= Site.new(shape, on_self, within, Set.new)
  end
end

SITES = Dir.glob("#{ROOT}**/*.rb").to_h { |path| [path, Sites.new(path).lines] }
SUPERS = Hash.new { |all, place| all[place] = Site.new("plain", false, nil, Set.new) }
SOURCES = Hash.new { |all, path| all[path] = File.readlines(path, encoding: "UTF-8") }
# By the place of each `def` that has run: the class or module that has it.
OWNERS = {}

def note(trace, from)
  site = SITES[from.path]&.dig(from.lineno, trace.callee_id)
  if !site && SITES.key?(from.path) && from.base_label == trace.method_id.name
    site = SUPERS[[from.path, from.lineno]] if SOURCES[from.path][from.lineno - 1]&.match?(/\bsuper\b/)
  end
  created = trace.self if trace.method_id == :new && trace.defined_class == Class
  site&.seen&.add([trace.defined_class, trace.method_id, trace.callee_id, created])
end

# Where a method is declared: a place in the project, :external, or nil if that is not certain.
def place(method)
  path, line = method.source_location
  return if path&.end_with?("/forwardable.rb") || !path && method.name != method.original_name
  return :external unless path&.start_with?(ROOT)

  # `attr_reader` gives its own line for each of its arguments.
  name = Regexp.escape(method.original_name.name.chomp("="))
  offset = SOURCES[path][line - 1, 12]&.index { |text| text.match?(/(?:def (?:\w+\.)?|:)#{name}(?![\w?!])/) }
  [path.delete_prefix(ROOT), line + offset] if offset
end

def creation(created)
  initializer = place(created.instance_method(:initialize))
  return initializer unless initializer == :external

  path, line = created.name && Object.const_source_location(created.name)
  return unless created.name

  path&.start_with?(ROOT) ? [path.delete_prefix(ROOT), line] : :external
end

def declared_target(path, site, name)
  owner = site.on_self && site.within && OWNERS[[path, site.within.last]]
  return unless owner

  if name == :new
    created = owner.singleton_class? ? ObjectSpace.each_object(owner).find { _1.singleton_class == owner } : owner
    creation(created) if created.is_a?(Class)
  elsif owner.method_defined?(name) || owner.private_method_defined?(name)
    place(owner.instance_method(name))
  end
end

def own_method(owner, name)
  method = owner.instance_method(name)
  method = method.super_method while method && method.owner != owner && method.original_name == name
  method
end

def targets(path, site, name)
  places = site.seen.map do |owner, original, called, created|
    next creation(created) if created

    method = own_method(owner, called)
    place(method) if method&.original_name == original
  rescue NameError
    nil
  end
  return if places.include?(nil)

  inside = (places + [declared_target(path, site, name)]).grep(Array).uniq
  inside.empty? ? "external" : inside
end

Frame = Struct.new(:path, :lineno, :base_label)
methods = TracePoint.new(:call) do |trace|
  OWNERS[[trace.path, trace.lineno]] ||= trace.defined_class if SITES.key?(trace.path)
  from = caller_locations(2, 1).first
  note(trace, from) if from
end
builtins = TracePoint.new(:c_call) do |trace|
  note(trace, Frame.new(trace.path, trace.lineno)) if SITES.key?(trace.path)
end

rows = $stdout.dup
$stdout.reopen(File::NULL)
$LOAD_PATH.unshift("#{ROOT}lib")
statements = ARGV.shift(ARGV.size).join("\n")
Dir.chdir(ROOT) { methods.enable { builtins.enable { eval(statements, TOPLEVEL_BINDING.dup) } } }

found = SITES.flat_map do |path, lines|
  lines.flat_map { |line, named| named.map { |name, site| [path, line, name, site] } }
end
found += SUPERS.map { |(path, line), site| [path, line, :super, site] }
found.each do |path, line, name, site|
  next if site.seen.empty?

  row = { file: path.delete_prefix(ROOT), line: line, name: name.name.chomp("="), shape: site.shape }
  rows.puts JSON.generate(row.merge(targets: targets(path, site, name)))
end
